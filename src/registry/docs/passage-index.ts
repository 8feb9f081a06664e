import MiniSearch from 'minisearch';
import type { Page, Passage } from './page.js';
import { keyWords } from './words.js';

export interface Match extends Passage {
  score: number;
}

/** Up to 4,000 characters, ending with a line where one ends within them. */
const PIECE = /[^]{1,4000}(?:\n|$)|[^]{1,4000}/gu;

/** A block as long as a page holds most words, so it would match any claim, and fill any answer. */
function piecesOf(passage: Passage): Passage[] {
  let { line } = passage;
  return Array.from(passage.text.matchAll(PIECE), ([text]) => {
    const piece = { ...passage, line, text: text.trimEnd() };
    line += text.split('\n').length - 1;
    return piece;
  });
}

/** Word search over passages, ranked by BM25. */
export class PassageIndex {
  readonly #passages: Passage[];
  readonly #index = new MiniSearch({
    fields: ['text', 'heading', 'title'],
    tokenize: keyWords,
    searchOptions: { boost: { title: 0.5 } },
  });

  constructor(pages: Page[]) {
    const titled = pages.flatMap(({ title, passages }) =>
      passages.flatMap(piecesOf).map((passage) => ({ title, passage })),
    );
    this.#passages = titled.map(({ passage }) => passage);
    this.#index.addAll(titled.map(({ title, passage }, id) => ({ id, title, ...passage })));
  }

  search(query: string, limit: number): Match[] {
    return this.#index
      .search(query)
      .slice(0, limit)
      .map(({ id, score }) => ({ ...this.#passages[id]!, score: Number(score.toFixed(3)) }));
  }
}
