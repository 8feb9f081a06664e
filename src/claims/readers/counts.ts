import { listingsOf, type Listings } from '../counts/listings.js';
import type { CountClaim } from '../counts/model.js';
import type { Phrase } from '../counts/phrases.js';
import { pageWordsOf } from '../counts/project-name.js';
import {
  describesAll,
  isNoCount,
  namesItsMembers,
  ownerIn,
  qualifiersIn,
  restrictingWords,
  scopeOf,
  statesCondition,
} from '../counts/wording.js';
import type { Block } from '../document/model.js';
import type { Passage } from '../document/passage.js';
import { speaksOfThePast } from '../language/cues.js';
import { isQuotedOutput } from '../language/examples.js';
import { parseNumber } from '../language/numbers.js';
import { lineAround, sentenceAround, type Surroundings } from '../language/sentences.js';
import type { NameIndex } from '../names/name-index.js';
import type { Page, ReadContext } from '../page.js';

interface Found {
  passage: Passage;
  /** Undefined in front matter. */
  block?: Block;
  phrase: Phrase;
}

interface PageFacts {
  listings: Listings;
  ownWords: Set<string>;
  packageName?: string;
  names: NameIndex;
}

function scopeAndQualifiers(
  { block, passage, phrase }: Found,
  sentence: Surroundings,
  adjectives: string[],
  facts: PageFacts,
): Pick<CountClaim, 'scope' | 'qualifiers'> {
  const { listings, ownWords, packageName, names } = facts;
  const title = block?.type === 'code' ? undefined : phrase.title;
  const isOwn = (word: string): boolean => word === phrase.thing || word.split('-').every((part) => ownWords.has(part));
  const qualifiers = [...adjectives, ...restrictingWords(title?.split(/[\s()—–]+/) ?? [])].filter(
    (word) => !isOwn(word),
  );

  const headed = block && listings.get(block)?.size;
  const isPartOfPage = headed !== undefined && (qualifiers.length > 0 || headed < listings.get(undefined)!.size * 0.8);
  if (isPartOfPage && (title !== undefined || block?.type === 'heading')) return { scope: 'group', qualifiers };
  if (title !== undefined) return { scope: 'total', qualifiers };

  const value = parseNumber(passage.text.slice(phrase.number.start, phrase.number.end));
  const scope = namesItsMembers(sentence, value) ? 'subset' : scopeOf(sentence);
  if (scope === 'subset') return { scope, qualifiers };
  const isFamily = qualifiers.some((word) => names.withWord(word).length > 0);
  if (qualifiers.length > 0 && !isFamily && describesAll(sentence, qualifiers))
    return { scope: 'doubtful', qualifiers: [] };
  const owner = ownerIn(sentence);
  // A word of the tools' own names is the project or a family in it, and no family is larger than the whole.
  const isNamesake = owner !== undefined && names.withWord(owner).length > 0 && value > names.subjects.length;
  return { scope: owner && !isOwn(owner) && owner !== packageName && !isNamesake ? 'doubtful' : scope, qualifiers };
}

function claimOf(found: Found, facts: PageFacts): CountClaim | undefined {
  const { passage, block, phrase } = found;
  const sentence = (block?.type === 'code' ? lineAround : sentenceAround)(passage.text, phrase);
  const adjectives = qualifiersIn(phrase.adjectives);
  if (block && isQuotedOutput(block)) return undefined;
  if (!adjectives || isNoCount(sentence) || speaksOfThePast(passage.text, phrase)) return undefined;
  const token = passage.token(phrase.number.start, phrase.number.end);
  return {
    kind: 'count',
    token,
    value: parseNumber(token.text),
    thing: phrase.thing,
    ...scopeAndQualifiers(found, sentence, adjectives, facts),
    isConditional: statesCondition(sentence),
    listed: block && (facts.listings.get(block) ?? facts.listings.get(block.heading))?.size,
    isQuoted: block?.quoted ?? false,
  };
}

/** Counts in words: "12 typed packs", "the 12-pack catalog", "Tools (12)". Code is sample output, but for diagrams. */
export function readCounts(page: Page, { countPhrases, projectWords, packageName, names }: ReadContext): CountClaim[] {
  if (page.isHistory) return [];
  const found: Found[] = [];
  const search = (passage: Passage, block?: Block): void => {
    for (const phrase of countPhrases.in(passage.text)) {
      // In a source file, backticks hold a string like any other.
      const isSample = page.tree && (passage.markAt(phrase.start, 'code') ?? passage.markAt(phrase.start, 'deleted'));
      if (!isSample) found.push({ passage, block, phrase });
    }
  };
  page.frontMatter?.lines.forEach((line) => search(line));
  page.spots.forEach(
    ({ passage, block }) => (block.type !== 'code' || block.language === 'mermaid') && search(passage, block),
  );
  if (found.length === 0) return [];
  const ownWords = new Set([...projectWords, ...pageWordsOf(page, page.naming)]);
  const facts = { listings: listingsOf(page.outline), ownWords, packageName, names };
  return found.flatMap((place) => claimOf(place, facts) ?? []);
}
