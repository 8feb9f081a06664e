import { passagesOf, type Block, type Document } from '../claims/document/model.js';
import { lastAtOrBefore, type Passage } from '../claims/document/passage.js';
import { isTitleOfLabel, sectionsOf, wordsOfLabels } from './from-docs/labels.js';
import { leadsIn, sentencesOf } from './from-docs/sentences.js';
import { parseHtml, textOf } from './html.js';

/** Letters and digits alone, so that markup and spacing make no difference. */
export const lettersOf = (text: string): string => text.replace(/:pack\[|[^\p{L}\p{N}]/gu, '').toLowerCase();

/** Stands where the page shows something that is not in its text. No slide's letters match it. */
const HOLE = '#';

interface Stretch {
  start: number;
  /** What gives it its meaning: its headings, its notes and tabs, and the sentence that leads into it. */
  labels: string[];
}

function leadInOf({ previous }: Block): string[] {
  if (previous?.type !== 'paragraph' || isTitleOfLabel(previous) || !leadsIn(previous.passage.text)) return [];
  return [previous.passage.text.slice(sentencesOf(previous.passage).at(-1)!.start)];
}

/** A page as one string of letters, which knows where its sentences end and what each stands under. */
export class PageText {
  #letters = '';
  readonly #stretches: Stretch[] = [];
  readonly #sentenceEnds = new Set<number>();

  constructor(page: Document) {
    for (const { titles, blocks } of sectionsOf(page)) {
      for (const block of blocks)
        this.#addBlock(
          block,
          titles.map(({ text }) => text),
        );
      this.#letters += HOLE;
    }
  }

  /** For each place at which these letters run from the start of a passage to the end of a sentence, its labels. */
  labelsAt(letters: string): string[][] {
    const end = (start: number): number => start + letters.length;
    return this.#stretches.flatMap(({ start }, first) => {
      if (!this.#sentenceEnds.has(end(start)) || !this.#letters.startsWith(letters, start)) return [];
      const covered = this.#stretches.slice(first, lastAtOrBefore(this.#stretches, end(start) - 1) + 1);
      return [[...new Set(covered.flatMap(({ labels }) => labels))]];
    });
  }

  #addBlock(block: Block, above: string[]): void {
    if (isTitleOfLabel(block)) return;
    const notes = wordsOfLabels(block.label).map((html) => textOf(parseHtml(html ?? '')));
    const labels = [...above, ...notes, ...leadInOf(block)];
    for (const passage of passagesOf(block)) this.#addPassage(passage, labels, block.type === 'code');
    const inner = block.type === 'list' ? block.items : block.type === 'item' ? block.children : [];
    for (const child of inner) this.#addBlock(child, labels);
  }

  #addPassage(passage: Passage, labels: string[], isCode: boolean): void {
    const [alert = '', kind] = /^\[!(\w+)\]/.exec(passage.text) ?? [];
    const holes = passage.marks.filter((mark) => mark.kind === 'unread').map(({ start }) => start);
    this.#stretches.push({ start: this.#letters.length, labels: kind ? [...labels, kind] : labels });
    for (const { start, end } of isCode ? [passage.range] : sentencesOf(passage)) {
      if (holes.some((at) => at >= start && (at < end || end === passage.text.length))) this.#letters += HOLE;
      this.#letters += lettersOf(passage.text.slice(Math.max(start, alert.length), end));
      this.#sentenceEnds.add(this.#letters.length);
    }
  }
}
