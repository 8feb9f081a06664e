import type * as Re2 from 're2js';
import { requireLazily } from '../base/require-lazily.js';

export interface Pattern {
  test(text: string): boolean;
}

const compiled = new Map<string, Pattern | undefined>();

function compile(source: string): Pattern | undefined {
  const { RE2JS } = requireLazily<typeof Re2>('re2js');
  try {
    return RE2JS.compile(RE2JS.translateRegExp(source));
  } catch {
    return undefined;
  }
}

/** A schema's `pattern`, matched in linear time. Undefined for one that needs backtracking, such as a lookahead. */
export function compilePattern(source: string): Pattern | undefined {
  if (!compiled.has(source)) compiled.set(source, compile(source));
  return compiled.get(source);
}
