import { listingsOf, type Listings } from '../counts/listings.js';
import type { CountClaim } from '../counts/model.js';
import type { Phrase } from '../counts/phrases.js';
import { pageWordsOf } from '../counts/project-name.js';
import { qualifiersIn, restrictingWords } from '../counts/qualifiers.js';
import type { Block } from '../document/model.js';
import type { Passage } from '../document/passage.js';
import { parseNumber } from '../language/numbers.js';
import { lineAround, sentenceAround, unwrapped } from '../language/sentences.js';
import type { Page, ReadContext } from '../page.js';

interface Found {
  passage: Passage;
  /** Undefined in front matter. */
  block?: Block;
  phrase: Phrase;
}

function formOf({ block, phrase }: Found, isQualified: boolean, listings: Listings): CountClaim['form'] {
  const isLabel = phrase.title !== undefined && block?.type !== 'code';
  const headed = block && listings.get(block)?.size;
  const isPartOfPage = headed !== undefined && (isQualified || headed < listings.get(undefined)!.size * 0.8);
  if (isPartOfPage && (isLabel || block?.type === 'heading')) return 'group';
  return isLabel ? 'label' : 'sentence';
}

function claimOf(found: Found, listings: Listings, ownWords: ReadonlySet<string>): CountClaim | undefined {
  const { passage, block, phrase } = found;
  const adjectives = qualifiersIn(phrase.adjectives);
  if (!adjectives) return undefined;
  const title = block?.type === 'code' ? [] : (phrase.title?.split(/[\s()—–]+/) ?? []);
  const isOwn = (word: string): boolean => word === phrase.thing || word.split('-').every((part) => ownWords.has(part));
  const qualifiers = [...adjectives, ...restrictingWords(title)].filter((word) => !isOwn(word));
  const token = passage.token(phrase.number.start, phrase.number.end);
  return {
    kind: 'count',
    token,
    value: parseNumber(token.text),
    thing: phrase.thing,
    form: formOf(found, qualifiers.length > 0, listings),
    words: unwrapped((block?.type === 'code' ? lineAround : sentenceAround)(passage.text, phrase)),
    qualifiers,
    ownWords,
    listed: block && (listings.get(block) ?? listings.get(block.heading))?.size,
  };
}

/** Counts in words: "12 typed packs", "the 12-pack catalog", "Tools (12)". */
export function readCounts(page: Page, { countPhrases, projectWords }: ReadContext): CountClaim[] {
  if (page.isHistory) return [];
  const found: Found[] = [];
  const search = (passage: Passage, block?: Block): void => {
    for (const phrase of countPhrases.in(passage.text)) found.push({ passage, block, phrase });
  };
  page.frontMatter?.lines.forEach((line) => search(line));
  page.spots.forEach(({ passage, block }) => search(passage, block));
  if (found.length === 0) return [];
  const ownWords = new Set([...projectWords, ...pageWordsOf(page, page.naming)]);
  const listings = listingsOf(page.outline);
  return found.flatMap((place) => claimOf(place, listings, ownWords) ?? []);
}
