import type { Json, JsonObject } from '../base/json.js';
import { didYouMean } from '../base/nearest.js';
import { compilePattern } from '../catalog/pattern.js';
import { isMatcherName, MATCHERS, type MatcherName } from './matchers.js';
import { Shape } from './shape.js';

const NAMES = Object.keys(MATCHERS);

/** Whether the keys of an expectation are meant as matchers. An output may have fields such as `$ref`, or even `$min`. */
export function holdsMatchers(expected: JsonObject, shape: Shape): boolean {
  const isField = (key: string): boolean => shape.fields.some(({ name }) => name === key);
  return Object.keys(expected).some(
    (key) => !isField(key) && (isMatcherName(key) || (key.startsWith('$') && !shape.allows('object'))),
  );
}

/** Why a key among matchers can never hold at a place of this shape, as the end of a sentence. */
export function matcherFault(key: string, all: JsonObject, shape: Shape): string | undefined {
  if (!isMatcherName(key)) {
    return `has no matcher "${key}".${didYouMean(key, NAMES) || ` The matchers: ${NAMES.join(', ')}.`}`;
  }
  const { subjects } = MATCHERS[key];
  if (!subjects.some((type) => shape.allows(type))) {
    const advice = shape.allows('object') ? ` Put it under a field.${shape.suggest('', 'field')}` : '';
    return `is of type ${shape.describe()}, but ${key} needs one of type ${subjects.join(' or ')}.${advice}`;
  }
  const { $matches: pattern, $min: min, $max: max } = all;
  if (key === '$matches' && typeof pattern === 'string' && !pattern.includes('${{') && !compilePattern(pattern)) {
    return 'cannot be matched: the pattern is malformed, or has a lookaround or a backreference.';
  }
  if (key === '$contains' && all[key] === '' && !shape.allows('array')) return 'is a text, and every text contains "".';
  const isEmptyRange = key === '$min' && typeof min === 'number' && typeof max === 'number' && min > max;
  return isEmptyRange ? `cannot be at least ${min} and at most ${max}.` : undefined;
}

/** What the operand of a matcher must be. */
export function operandShape(key: MatcherName, operand: Json, shape: Shape): Shape {
  if (key !== '$contains') return new Shape({ type: key === '$matches' ? 'string' : 'number' });
  const isPiece = shape.allows('string') && typeof operand !== 'object';
  return (!isPiece && shape.child(0)) || new Shape({ type: ['string', 'number', 'boolean'] });
}
