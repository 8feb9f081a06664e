import MiniSearch from 'minisearch';
import type { Page, Passage } from './page.js';
import { keyWords } from './words.js';

export interface Match extends Passage {
  score: number;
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
    const titled = pages.flatMap(({ title, passages }) => passages.map((passage) => ({ title, passage })));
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
