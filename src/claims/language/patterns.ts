import type { Passage, Token } from '../document/passage.js';

/** The pieces of a list that is written with commas, over as many lines as it needs. */
const piecesOf = (list: string): string[] =>
  list
    .trim()
    .split(/\s*,\s+|\s*\n\s*/)
    .filter(Boolean);

/** A group that matches any piece of the list. Each piece is itself a pattern. */
export function anyOf(list: string): string {
  return `(?:${piecesOf(list).join('|')})`;
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** The same pattern, with each space outside a class matching the end of a line too, since prose wraps anywhere. */
export function wrapping({ source, flags }: RegExp): RegExp {
  const widen = (piece: string): string => (piece === ' ' ? String.raw`(?: \n|\s)` : piece);
  return new RegExp(source.replace(/\\.|\[(?:\\.|[^\]])*\]| /g, widen), flags);
}

/** A pattern for prose, which ignores case and line breaks. Its source is read raw, with `\x60` for a backtick. */
export function phrase(source: TemplateStringsArray, ...parts: string[]): RegExp {
  return wrapping(new RegExp(String.raw(source, ...parts), 'i'));
}

/** What a sticky pattern matches at an index. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Where a sticky pattern's match at an index ends, or -1 where it has none. */
export function endOfMatch(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/** The first group of a pattern that has the `d` flag, looked for in a stretch of a passage. */
export function tokenOf(passage: Passage | undefined, pattern: RegExp, from = 0, to = from + 2000): Token | undefined {
  const offset = Math.max(0, from);
  const range = pattern.exec(passage?.text.slice(offset, to) ?? '')?.indices![1];
  return range && passage?.token(offset + range[0], offset + range[1]);
}
