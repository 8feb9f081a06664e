import type { Json } from '../base/json.js';
import { compilePattern } from '../catalog/pattern.js';

export interface Matcher {
  /** The types of output that it can hold for. */
  subjects: string[];
  /** `isItem` says whether an item of a list matches the operand. */
  holds(actual: Json | undefined, operand: Json, isItem: (item: Json) => boolean): boolean;
  /** What it asks, in words that the operand follows. */
  demand(actual: Json | undefined): string;
}

const hasLength = (value: Json | undefined): value is string | Json[] =>
  typeof value === 'string' || Array.isArray(value);

function bound(words: string, holds: (size: number, limit: number) => boolean): Matcher {
  return {
    subjects: ['number', 'string', 'array'],
    holds(actual, limit) {
      const size = hasLength(actual) ? [...actual].length : actual;
      return typeof size === 'number' && typeof limit === 'number' && holds(size, limit);
    },
    demand: (actual) => (hasLength(actual) ? `have a length of ${words}` : `be ${words}`),
  };
}

/** Keys of an expectation that test the value at their place, and name no field of it. */
export const MATCHERS = {
  $contains: {
    subjects: ['string', 'array'],
    holds(actual, piece, isItem) {
      if (Array.isArray(actual)) return actual.some(isItem);
      // YAML reads a year as a number.
      return typeof actual === 'string' && typeof piece !== 'object' && actual.includes(String(piece));
    },
    demand: () => 'contain',
  },
  $matches: {
    subjects: ['string'],
    holds: (actual, pattern) =>
      typeof actual === 'string' && typeof pattern === 'string' && compilePattern(pattern)?.test(actual) === true,
    demand: () => 'match',
  },
  $min: bound('at least', (size, limit) => size >= limit),
  $max: bound('at most', (size, limit) => size <= limit),
} satisfies Record<string, Matcher>;

export type MatcherName = keyof typeof MATCHERS;

export function isMatcherName(key: string): key is MatcherName {
  return Object.hasOwn(MATCHERS, key);
}
