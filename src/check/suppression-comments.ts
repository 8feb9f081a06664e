import type { Span, TextFile } from '../base/text-file.js';

/** A `packdocs-ignore` comment, as written. */
export interface Suppression {
  span: Span;
  /** `packdocs-ignore`, or a variant of it that may be misspelt. */
  keyword: string;
  rules: string[];
  reason: string;
  firstLine: number;
  lastLine: number;
}

export const IGNORE = 'packdocs-ignore';
export const IGNORE_PAGE = 'packdocs-ignore-page';

const OPENING = /(<!--|\{?\/\*+|\/\/|#|%%)\s*(packdocs-ignore[\w-]*)/;
const LINE_COMMENTS = ['//', '#', '%%'];
const CLOSING = /-->|\*\/\}?/;
const RULES_AND_REASON = /^\s*([\w-]+(?:\s*,\s*[\w-]+)*)?[\s:\-–—]*(.*)$/s;
const FENCE = /^[\s>]*(`{3,}(?=[^`]*$)|~{3,})\s*([\w-]*)/;
const MAX_COMMENT_LINES = 5;

interface Fence {
  language: string;
  lastLine: number;
}

/** The fence that each line of a Markdown file belongs to. */
function findFences(source: TextFile): Map<number, Fence> {
  const fences = new Map<number, Fence>();
  let open: (Fence & { marker: string }) | undefined;
  for (let line = 1; line <= source.lineCount; line += 1) {
    const [, marker, language = ''] = FENCE.exec(source.lineText(line)) ?? [];
    const closes = open && marker?.startsWith(open.marker) && language === '';
    if (marker) open ??= { marker, language, lastLine: line };
    if (open) fences.set(line, Object.assign(open, { lastLine: line }));
    if (closes) open = undefined;
  }
  return fences;
}

/** The last line of the block that follows a line. A block ends at a blank line, but not inside a fence. */
function endOfNextBlock(source: TextFile, after: number, fences: Map<number, Fence>): number {
  const isBlank = (line: number): boolean => /^[\s>]*$/.test(source.lineText(line));
  let line = after + 1;
  while (line < source.lineCount && isBlank(line)) line += 1;
  while (!fences.has(line) && !isBlank(line + 1)) line += 1;
  return fences.get(line)?.lastLine ?? line;
}

/** A page that explains suppressions shows them in inline code or in a fence of Markdown. Those silence nothing. */
function isOnlyShown(before: string, fence: Fence | undefined): boolean {
  return fence ? /^(md|mdx|markdown)$/i.test(fence.language) : (before.match(/`+/g) ?? []).length % 2 === 1;
}

/** Where the comment's words end, and where the comment does. */
function endOfComment(source: TextFile, line: number, opener: string, from: number): [words: number, comment: number] {
  const lineEnd = source.lineStart(line) + source.lineText(line).length;
  if (LINE_COMMENTS.includes(opener)) return [lineEnd, lineEnd];
  const closing = CLOSING.exec(source.text.slice(from, source.lineStart(line + MAX_COMMENT_LINES)));
  return closing ? [from + closing.index, from + closing.index + closing[0].length] : [lineEnd, lineEnd];
}

function readComment(source: TextFile, line: number, fences: Map<number, Fence>): Suppression | undefined {
  const text = source.lineText(line);
  const opening = OPENING.exec(text);
  if (!opening) return undefined;
  const [head, opener = '', keyword = ''] = opening;
  const before = text.slice(0, opening.index);
  if (isOnlyShown(before, fences.get(line))) return undefined;

  const start = source.lineStart(line) + opening.index;
  const [wordsEnd, end] = endOfComment(source, line, opener, start + head.length);
  const [, rules, reason = ''] = RULES_AND_REASON.exec(source.text.slice(start + head.length, wordsEnd))!;
  const span = source.span(start, end);
  const comment = { span, keyword, rules: rules?.split(/\s*,\s*/) ?? [], reason: reason.trim() };

  if (keyword === IGNORE_PAGE) return { ...comment, firstLine: 1, lastLine: source.lineCount };
  const standsAlone = /^[\s>]*$/.test(before + source.lineText(span.endLine).slice(span.endColumn - 1));
  if (!standsAlone) return { ...comment, firstLine: line, lastLine: span.endLine };
  const lastLine = fences.has(line) ? span.endLine + 1 : endOfNextBlock(source, span.endLine, fences);
  return { ...comment, firstLine: line, lastLine };
}

export function readSuppressions(source: TextFile): Suppression[] {
  if (!source.text.includes(IGNORE)) return [];
  const fences = /\.(mdx?|markdown)$/i.test(source.file) ? findFences(source) : new Map<number, Fence>();
  return Array.from({ length: source.lineCount }, (_, index) => readComment(source, index + 1, fences) ?? []).flat();
}
