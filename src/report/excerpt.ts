import { FileError } from '../base/errors.js';
import type { ReadFile } from '../base/file-cache.js';
import type { Span } from '../base/text-file.js';
import { withoutControls } from './terminal.js';

/** A line cut to fit a terminal, in three parts: before the span, the span, and after it. */
export type Excerpt = [before: string, marked: string, after: string];

const CONTEXT = 48;
const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303F\uFF01-\uFF60]/u;
const ZERO_WIDTH = /[\p{Mark}\p{Cf}]/u;

/** The cells that text takes in a terminal, so that an underline lands under its token. */
export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text].reduce(
    (cells, character) => cells + (ZERO_WIDTH.test(character) ? 0 : WIDE.test(character) ? 2 : 1),
    0,
  );
}

function keepStart(text: string, length: number): string {
  return text.length > length ? `${[...text.slice(0, length + 1)].slice(0, -1).join('')}…` : text;
}

function keepEnd(text: string, length: number): string {
  return text.length > length ? `…${[...text.slice(-length - 1)].slice(1).join('')}` : text;
}

/** Undefined for a finding that marks no text, or whose file cannot be read. */
export function excerptOf({ file, line, column, endLine, endColumn }: Span, read: ReadFile): Excerpt | undefined {
  if (line === endLine && column === endColumn) return undefined;
  try {
    const text = withoutControls(read(file).lineText(line));
    const [start, end] = [column - 1, line === endLine ? endColumn - 1 : text.length];
    return [
      keepEnd(text.slice(0, start).trimStart(), CONTEXT),
      keepStart(text.slice(start, end), 2 * CONTEXT),
      keepStart(text.slice(end).trimEnd(), CONTEXT),
    ];
  } catch (error) {
    if (error instanceof FileError) return undefined;
    throw error;
  }
}
