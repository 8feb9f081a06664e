import type * as Re2 from 're2js';
import { remember } from '../base/remember.js';
import { requireLazily } from '../base/require-lazily.js';

export interface Pattern {
  test(text: string): boolean;
}

function compile(source: string): Pattern | undefined {
  const { RE2JS } = requireLazily<typeof Re2>('re2js');
  try {
    return RE2JS.compile(RE2JS.translateRegExp(source));
  } catch {
    return undefined;
  }
}

/** A schema's `pattern`, matched in linear time. Undefined for one that needs backtracking, such as a lookahead. */
export const compilePattern = remember(compile);
