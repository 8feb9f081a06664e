import { isRecord, type Json } from '../base/json.js';
import { formatPath, type PathKey } from './grammar.js';
import { childOf } from './resolve.js';

export interface Mismatch {
  path: PathKey[];
  expected: Json;
  /** Undefined where the output has nothing at the path. */
  actual: Json | undefined;
}

const PREVIEW_LENGTH = 120;

/**
 * The first place where the output departs from what is expected. An object may hold more fields than are named.
 * A list must have the same length, or `missing: []` would match every list.
 */
export function findMismatch(expected: Json, actual: Json | undefined, path: PathKey[] = []): Mismatch | undefined {
  const here = { path, expected, actual };
  if (typeof expected !== 'object' || expected === null) return expected === actual ? undefined : here;
  const isList = Array.isArray(expected);
  const sameShape = isList ? Array.isArray(actual) && actual.length === expected.length : isRecord(actual);
  if (!sameShape) return here;
  for (const [key, item] of isList ? expected.entries() : Object.entries(expected)) {
    const mismatch = findMismatch(item, childOf(actual, key), [...path, key]);
    if (mismatch) return mismatch;
  }
  return undefined;
}

/** A value as JSON, short enough for a message. */
export function preview(value: Json): string {
  const text = JSON.stringify(value);
  return text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text;
}

export function describeMismatch({ path, expected, actual }: Mismatch): string {
  const place = path.length === 0 ? 'the output' : `"${formatPath(path)}"`;
  return `Expected ${place} to be ${preview(expected)}, but it is ${actual === undefined ? 'absent' : preview(actual)}.`;
}
