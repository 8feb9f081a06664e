// The browser runs this file. A whole validator would outweigh the page, and the server has the last word anyway.
import type { Json } from '../../src/base/json.js';
import type { JsonSchema } from '../../src/catalog/model.js';
import { plural } from '../../src/base/words.js';

/** Says what the value must be, where it breaks the limit. */
type Limit = (value: Json, bound: never) => string | false;

const lengthOf = (text: string): number => [...text].length;

function matches(text: string, pattern: string): boolean {
  try {
    return new RegExp(pattern, 'u').test(text);
  } catch {
    // A pattern in another language's dialect is left to the server.
    return true;
  }
}

const LIMITS: Record<string, Limit> = {
  minimum: (value, bound: number) => typeof value === 'number' && value < bound && `be at least ${bound}`,
  maximum: (value, bound: number) => typeof value === 'number' && value > bound && `be at most ${bound}`,
  exclusiveMinimum: (value, bound: number) => typeof value === 'number' && value <= bound && `be above ${bound}`,
  exclusiveMaximum: (value, bound: number) => typeof value === 'number' && value >= bound && `be below ${bound}`,
  multipleOf: (value, bound: number) =>
    typeof value === 'number' && !Number.isInteger(Number((value / bound).toFixed(9))) && `be a multiple of ${bound}`,
  minLength: (value, bound: number) =>
    typeof value === 'string' && lengthOf(value) < bound && `have at least ${plural(bound, 'character')}`,
  maxLength: (value, bound: number) =>
    typeof value === 'string' && lengthOf(value) > bound && `have at most ${plural(bound, 'character')}`,
  minItems: (value, bound: number) =>
    Array.isArray(value) && value.length < bound && `have at least ${plural(bound, 'item')}`,
  maxItems: (value, bound: number) =>
    Array.isArray(value) && value.length > bound && `have at most ${plural(bound, 'item')}`,
  pattern: (value, pattern: string) => typeof value === 'string' && !matches(value, pattern) && `match ${pattern}`,
  enum: (value, choices: Json[]) => {
    const allowed = [choices].flat().map((choice) => JSON.stringify(choice));
    return value !== null && !allowed.includes(JSON.stringify(value)) && `be one of ${allowed.join(', ')}`;
  },
};

export const LIMIT_KEYWORDS = Object.keys(LIMITS);

/** The first limit that a value breaks, in words that follow "must". */
export function brokenLimit(value: Json, limits: JsonSchema[]): string | undefined {
  const stated = limits.flatMap((limit) => Object.entries(limit));
  return stated.map(([keyword, bound]) => LIMITS[keyword]!(value, bound as never)).find((demand) => demand !== false);
}
