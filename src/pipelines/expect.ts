import { isRecord, type Json, type JsonObject } from '../base/json.js';
import { formatPath, type PathKey } from './grammar.js';
import { jsonInside, wrappedText } from './json-text.js';
import { isMatcherName, MATCHERS, type MatcherName } from './matchers.js';
import { childOf, fieldOf } from './resolve.js';

export interface Mismatch {
  path: PathKey[];
  /** The value, or the operand of the matcher. */
  expected: Json;
  /** Undefined where the output has nothing at the path. */
  actual: Json | undefined;
  matcher?: MatcherName;
}

const PREVIEW_LENGTH = 120;

function matchField(
  [key, expected]: [string, Json],
  actual: Json | undefined,
  path: PathKey[],
  written: Json | undefined,
): Mismatch | undefined {
  const operand = childOf(written, key);
  // An output may have a field that is named like a matcher.
  if (!isMatcherName(key) || operand === undefined || childOf(actual, key) !== undefined) {
    return findMismatch(expected, fieldOf(actual, key), [...path, key], operand ?? null);
  }
  const text = wrappedText(actual);
  const subject = text === undefined ? actual : ([jsonInside(text)].find(Array.isArray) ?? text);
  const isItem = (item: Json): boolean => !findMismatch(expected, item, [], operand);
  return MATCHERS[key].holds(subject, expected, isItem) ? undefined : { path, expected, actual: subject, matcher: key };
}

function matchObject(
  expected: JsonObject,
  actual: Json | undefined,
  path: PathKey[],
  written: Json,
): Mismatch | undefined {
  const hasMatcher = isRecord(written) && Object.keys(written).some(isMatcherName);
  if (!hasMatcher && !isRecord(actual) && !isRecord(jsonInside(actual))) return { path, expected, actual };
  for (const field of Object.entries(expected)) {
    const mismatch = matchField(field, actual, path, written);
    if (mismatch) return mismatch;
  }
  return undefined;
}

/**
 * The first place where the output departs from what is expected. An object may hold more fields than are named.
 * A list must have the same length, or `missing: []` would match every list. `written` is the expectation before its
 * references were resolved: only there does a matcher count, since what a reference gives is data.
 */
export function findMismatch(
  expected: Json,
  actual: Json | undefined,
  path: PathKey[] = [],
  written: Json = expected,
): Mismatch | undefined {
  if (isRecord(expected)) return matchObject(expected, actual, path, written);
  if (!Array.isArray(expected)) return expected === actual ? undefined : { path, expected, actual };
  const list = jsonInside(actual) ?? actual;
  if (!Array.isArray(list) || list.length !== expected.length) return { path, expected, actual: list };
  for (const [index, item] of expected.entries()) {
    const mismatch = findMismatch(item, list[index], [...path, index], childOf(written, index) ?? null);
    if (mismatch) return mismatch;
  }
  return undefined;
}

/** A value as JSON, short enough for a message. */
export function preview(value: Json): string {
  const text = JSON.stringify(value);
  return text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text;
}

/** Two long texts that begin alike are cut short before they differ, so the place is given. */
function whereTextsDiffer(expected: Json, actual: Json | undefined): string {
  if (typeof expected !== 'string' || typeof actual !== 'string') return '';
  let alike = 0;
  while (alike < expected.length && expected[alike] === actual[alike]) alike += 1;
  return alike < PREVIEW_LENGTH / 2 ? '' : ` They differ at character ${alike + 1}.`;
}

export function describeMismatch({ path, expected, actual, matcher }: Mismatch): string {
  const place = path.length === 0 ? 'the output' : `"${formatPath(path)}"`;
  const demand = matcher ? MATCHERS[matcher].demand(actual) : 'be';
  const found = actual === undefined ? 'absent' : preview(actual);
  const note = matcher ? '' : whereTextsDiffer(expected, actual);
  return `Expected ${place} to ${demand} ${preview(expected)}, but it is ${found}.${note}`;
}
