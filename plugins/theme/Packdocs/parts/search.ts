import { keyWords } from '../../../../src/registry/docs/words.js';

export interface Searchable {
  /** What the reader sees of it. A word here counts for more. */
  shown: string[];
  /** Further stems, with spaces between them. */
  words?: string;
}

const SHOWN_WEIGHT = 3;

/** A reader may still be typing, and "saving" is typed through "savi", which is longer than its stem. */
const isAlike = (stem: string, term: string): boolean =>
  stem.startsWith(term) || (stem.length > 2 && term.startsWith(stem) && /^(e|in?)$/.test(term.slice(stem.length)));

function weightsOf({ shown, words = '' }: Searchable, terms: string[]): number[] {
  const [main, rest] = [keyWords(shown.join(' ')), words.split(' ')];
  return terms.map((term) => (main.some((stem) => isAlike(stem, term)) ? SHOWN_WEIGHT : Number(rest.includes(term))));
}

/**
 * The entries that hold the most of a question's words, in any of their forms, best first. That is all of the words
 * where it can be, but one stray word does not empty the list.
 */
export function search<Entry>(question: string, entries: Entry[], textOf: (entry: Entry) => Searchable): Entry[] {
  const terms = keyWords(question);
  if (terms.length === 0) return entries;
  const scored = entries.map((entry) => {
    const weights = weightsOf(textOf(entry), terms);
    return { entry, held: weights.filter(Boolean).length, score: weights.reduce((sum, weight) => sum + weight) };
  });
  const most = Math.max(Math.ceil(terms.length / 2), ...scored.map(({ held }) => held));
  return scored
    .filter(({ held }) => held === most)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}
