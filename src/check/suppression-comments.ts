import { groupBy } from '../base/group-by.js';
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

// A line comment cannot go on to the next line; the others can.
const OPENING = /(?:<!--|(?:\{ ?)?\/\*+)\s*(packdocs-ignore[\w-]*)|(?:\/\/|#|%%)[ \t]*(packdocs-ignore[\w-]*)/g;
const CLOSING = /-->|\*\/(?: ?\})?/;
const RULES_AND_REASON = /^[\s:]*([\w-]+(?:\s*,\s*[\w-]+)*)?[\s:\-–—]*(.*)$/s;
const FENCE = /^[\s>]*(`{3,}(?=[^`]*$)|~{3,})\s*([\w-]*)/;
const MAX_COMMENT_LINES = 5;
const BLANK = /^[\s>]*$/;

/** A comment, before it is known which lines it covers. */
type Comment = Omit<Suppression, 'firstLine' | 'lastLine'> & { standsAlone: boolean };

interface Fence {
  language: string;
  firstLine: number;
  lastLine: number;
}

/** The fence that each line of a Markdown file belongs to. */
export function findFences(source: TextFile): Map<number, Fence> {
  const fences = new Map<number, Fence>();
  let open: (Fence & { marker: string }) | undefined;
  for (let line = 1; line <= source.lineCount; line += 1) {
    const [, marker, language = ''] = FENCE.exec(source.lineText(line)) ?? [];
    const closes = open && marker?.startsWith(open.marker) && language === '';
    if (marker) open ??= { marker, language, firstLine: line, lastLine: line };
    if (open) fences.set(line, Object.assign(open, { lastLine: line }));
    if (closes) open = undefined;
  }
  return fences;
}

/**
 * For each line, the last line of the block that follows it. A block ends at a blank line, but not inside a fence.
 * Comments are no block, so that several can stand above one.
 */
function endsOfNextBlocks(source: TextFile, fences: Map<number, Fence>, comments: readonly Comment[]): number[] {
  const isComment = new Uint8Array(source.lineCount + 1);
  for (const { span, standsAlone } of comments) if (standsAlone) isComment.fill(1, span.line, span.endLine + 1);
  const ends = new Array<number>(source.lineCount + 1);
  let [endOfRun, endOfNext] = [source.lineCount, source.lineCount];
  for (let line = source.lineCount; line >= 1; line -= 1) {
    ends[line] = endOfNext;
    const isBlank = !fences.has(line) && BLANK.test(source.lineText(line));
    endOfRun = isBlank ? line - 1 : (fences.get(line)?.lastLine ?? endOfRun);
    if (!isBlank && !isComment[line]) endOfNext = endOfRun;
  }
  return ends;
}

/** A page that explains suppressions shows them in inline code or in a fence of Markdown. Those silence nothing. */
function isOnlyShown(before: string, fence: Fence | undefined): boolean {
  return fence ? /^(md|mdx|markdown)$/i.test(fence.language) : (before.match(/`+/g) ?? []).length % 2 === 1;
}

/** Where the comment's words end, and where the comment does. */
function endOfComment(source: TextFile, from: number, isLineComment: boolean): [words: number, comment: number] {
  const line = source.lineAt(from);
  const lineEnd = source.lineStart(line) + source.lineText(line).length;
  const closing = !isLineComment && CLOSING.exec(source.text.slice(from, source.lineStart(line + MAX_COMMENT_LINES)));
  return closing ? [from + closing.index, from + closing.index + closing[0].length] : [lineEnd, lineEnd];
}

function readComment(source: TextFile, opening: RegExpExecArray, fences: Map<number, Fence>): Comment | undefined {
  const { 0: head, 1: blockKeyword, 2: lineKeyword, index: start } = opening;
  const line = source.lineAt(start);
  const before = source.text.slice(source.lineStart(line), start);
  if (isOnlyShown(before, fences.get(line))) return undefined;

  const [wordsEnd, end] = endOfComment(source, start + head.length, lineKeyword !== undefined);
  const [, rules, reason = ''] = RULES_AND_REASON.exec(source.text.slice(start + head.length, wordsEnd))!;
  const span = source.span(start, end);
  return {
    span,
    keyword: (blockKeyword ?? lineKeyword)!,
    rules: rules?.split(/\s*,\s*/) ?? [],
    reason: reason.trim(),
    standsAlone: BLANK.test(before + source.lineText(span.endLine).slice(span.endColumn - 1)),
  };
}

export function readSuppressions(source: TextFile): Suppression[] {
  if (!source.text.includes(IGNORE)) return [];
  const fences = /\.(mdx?|markdown)$/i.test(source.file) ? findFences(source) : new Map<number, Fence>();
  // One comment to a line, which keeps the work in step with the size of the file.
  const openings = groupBy(source.text.matchAll(OPENING), ({ index }) => source.lineAt(index));
  const comments = [...openings.values()].flatMap(([first]) => readComment(source, first, fences) ?? []);
  const endsOfBlocks = endsOfNextBlocks(source, fences, comments);
  return comments.map(({ standsAlone, ...comment }) => {
    const { line, endLine } = comment.span;
    if (comment.keyword === IGNORE_PAGE) return { ...comment, firstLine: 1, lastLine: source.lineCount };
    if (!standsAlone) return { ...comment, firstLine: line, lastLine: endLine };
    return { ...comment, firstLine: line, lastLine: fences.has(line) ? endLine + 1 : endsOfBlocks[endLine]! };
  });
}
