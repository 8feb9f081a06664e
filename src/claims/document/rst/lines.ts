import type { TextFile } from '../../../base/text-file.js';
import type { Range } from '../passage.js';

/** What is left of a line of the file inside the blocks that hold it. */
export interface Line {
  text: string;
  offset: number;
}

const TAB_WIDTH = 8;

export function linesOf(source: TextFile): Line[] {
  return Array.from({ length: source.lineCount }, (_, index) => ({
    text: source.lineText(index + 1).trimEnd(),
    offset: source.lineStart(index + 1),
  }));
}

export const isBlank = (line: Line | undefined): boolean => !line?.text;

export const isIndented = (line: Line | undefined): boolean => /^\s/.test(line?.text ?? '');

export function cut({ text, offset }: Line, start: number, end?: number): Line {
  return { text: text.slice(start, end).trimEnd(), offset: offset + start };
}

export const trimmed = (line: Line): Line => cut(line, Math.max(0, line.text.search(/\S/)));

export function rangeOfLines(lines: readonly Line[]): Range {
  const [first, last] = [lines[0], lines.at(-1)];
  return first && last ? { start: first.offset, end: last.offset + last.text.length } : { start: 0, end: 0 };
}

/** The column of each character of a line's indentation, and of the first one after it. */
function indentColumns({ text }: Line): number[] {
  const columns = [0];
  for (const space of /^\s*/.exec(text)![0]) {
    const column = columns.at(-1)!;
    columns.push(space === '\t' ? column + TAB_WIDTH - (column % TAB_WIDTH) : column + 1);
  }
  return columns;
}

/** Without the indentation that all the lines share. */
export function dedent(lines: readonly Line[]): Line[] {
  const shared = lines.reduce(
    (least, line) => (line.text ? Math.min(least, indentColumns(line).at(-1)!) : least),
    Infinity,
  );
  return lines.map((line) =>
    line.text
      ? cut(
          line,
          indentColumns(line).findIndex((column) => column >= shared),
        )
      : line,
  );
}

/** The index of the first line from `from` on that fails the test. */
export function endOfRun(lines: readonly Line[], from: number, test: (line: Line) => boolean): number {
  let end = from;
  while (end < lines.length && test(lines[end]!)) end += 1;
  return end;
}

export function endOfIndented(lines: readonly Line[], from: number): number {
  return endOfRun(lines, from, (line) => isBlank(line) || isIndented(line));
}

export function withoutBlankEnds(lines: readonly Line[]): Line[] {
  return lines.slice(endOfRun(lines, 0, isBlank), lines.findLastIndex((line) => !isBlank(line)) + 1);
}
