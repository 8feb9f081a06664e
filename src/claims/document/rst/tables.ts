import { cut, dedent, endOfRun, isBlank, type Line } from './lines.js';

/** Each cell is the lines that it holds. */
export type Rows = Line[][][];

export interface FoundTable {
  rows: Rows;
  /** The index of the line after it. */
  end: number;
}

const GRID_BORDER = /^\+(?:[-=]+\+)+$/;
const SIMPLE_BORDER = /^=+(?: +=+)+$/;
const SPAN_UNDERLINE = /^-+(?: +-+)*$/;

function addLine(row: Line[][], cells: Line[]): void {
  cells.forEach((cell, column) => (row[column] ??= []).push(cell));
}

/** Cuts a line at its bars. Wide characters shift them, so the border's columns only settle which bars are text. */
function gridCells(line: Line, corners: readonly number[]): Line[] {
  const bars = Array.from(line.text.matchAll(/\|/g), ({ index }) => index);
  const edges = bars.length > corners.length ? corners : bars;
  return edges.slice(1).map((edge, column) => cut(line, edges[column]! + 1, edge));
}

function gridTable(lines: readonly Line[], from: number): FoundTable {
  const end = endOfRun(lines, from, ({ text }) => /^[+|]/.test(text));
  const corners = Array.from(lines[from]!.text.matchAll(/\+/g), ({ index }) => index);
  const rows: Rows = [];
  for (const line of lines.slice(from, end)) {
    if (/\+[-=]{2,}\+/.test(line.text)) rows.push([]);
    else if (rows.length > 0) addLine(rows.at(-1)!, gridCells(line, corners));
  }
  return { rows, end };
}

/** A row goes on while its first cell is empty, and the last column may run past the border. */
function simpleTable(lines: readonly Line[], from: number): FoundTable {
  const starts = Array.from(lines[from]!.text.matchAll(/=+/g), ({ index }) => index);
  const rows: Rows = [];
  let end = from + 1;
  while (end < lines.length) {
    const line = lines[end++]!;
    if (SIMPLE_BORDER.test(line.text)) {
      if (isBlank(lines[end])) break;
    } else if (!SPAN_UNDERLINE.test(line.text)) {
      const cells = starts.map((start, column) => cut(line, start, starts[column + 1]));
      if (!isBlank(cells[0]) || rows.length === 0) rows.push([]);
      addLine(rows.at(-1)!, cells);
    }
  }
  return { rows, end };
}

/** The grid table or simple table that starts at a line. */
export function tableAt(lines: readonly Line[], from: number): FoundTable | undefined {
  const { text } = lines[from]!;
  const read = GRID_BORDER.test(text) ? gridTable : SIMPLE_BORDER.test(text) ? simpleTable : undefined;
  if (!read) return undefined;
  const { rows, end } = read(lines, from);
  return { rows: rows.filter((row) => row.length > 0).map((row) => row.map(dedent)), end };
}

/** The cells of one line of a `csv-table`. */
export function csvCells(line: Line): Line[][] {
  return Array.from(line.text.matchAll(/(?:^|,) *(?:"((?:[^"]|"")*)"|([^,]*))/dg), ({ indices }) => [
    cut(line, ...(indices![1] ?? indices![2]!)),
  ]);
}
