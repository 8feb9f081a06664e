import { LIMITS } from '../../base/limits.js';
import { matchesOf } from '../../base/matches.js';
import type { Span, TextFile } from '../../base/text-file.js';

/** A stretch of a passage's text. The end is exclusive. */
export interface Range {
  start: number;
  end: number;
}

export interface Mark extends Range {
  /** `unread` has no length. It stands where only the site's build knows the text: an expression or a component. */
  kind: 'code' | 'strong' | 'emphasis' | 'deleted' | 'superscript' | 'subscript' | 'link' | 'image' | 'unread';
  /** Of a link or an image. */
  url?: string;
  /** File offsets of the whole construct, markup included. */
  source: Range;
}

/** A word of a doc and its place. */
export interface Token {
  text: string;
  span: Span;
}

const LOOK_ALIKE = /\r\n?|[\u00a0\u2000-\u200a\u202f\u3000\u2011‘’“”（）：，｜]/g;
const PLAIN: Record<string, string> = {
  '\r\n': ' \n',
  '\r': '\n',
  '\u2011': '-',
  '‘': "'",
  '’': "'",
  '“': '"',
  '”': '"',
  '（': '(',
  '）': ')',
  '：': ':',
  '，': ',',
  '｜': '|',
};
const ENTITY = /&#?\w{1,32};/y;

/**
 * Text as a reader sees it: no markup but the backticks around code, and plain spaces, quotes and brackets.
 * It knows where each of its characters stands in the file.
 */
export class Passage {
  text = '';
  /** In the order in which they start. */
  readonly marks: Mark[] = [];
  /** The file offsets at which it starts and ends. */
  #offset = 0;
  #endOffset = 0;
  /** The file offset of each later place in `text` where the two fall out of step. Most passages have none. */
  #anchors?: { start: number; offset: number }[];

  constructor(private readonly source: TextFile) {}

  /** A stretch of a file with no markup to remove. */
  static verbatim(source: TextFile, start: number, end: number): Passage {
    const passage = new Passage(source);
    passage.append(source.text.slice(start, end), start);
    passage.finish();
    for (const { index, 0: code } of matchesOf(/`[^`\n]+`/g, passage.text)) {
      const range = { start: index + 1, end: index + code.length - 1 };
      passage.marks.push({
        kind: 'code',
        ...range,
        url: undefined,
        source: { start: start + index, end: start + range.end + 1 },
      });
    }
    return passage;
  }

  get range(): Range {
    return { start: 0, end: this.text.length };
  }

  /** At most `length` characters that end at an index. */
  before(index: number, length: number): string {
    return this.text.slice(Math.max(0, index - length), index);
  }

  /** At most `length` characters that start at an index. */
  after(index: number, length: number): string {
    return this.text.slice(index, index + length);
  }

  /** Adds text that stands at this offset of the file, character for character. */
  append(text: string, offset: number): void {
    const start = this.text.length;
    if (start === 0) this.#offset = offset;
    else if (offset !== this.#endOffset) (this.#anchors ??= []).push({ start, offset });
    this.#endOffset = offset + text.length;
    this.text += text;
  }

  /** Adds a code span, which fills this stretch of the file with its backticks. */
  appendCode(value: string, source: Range): void {
    const { start, end } = source;
    const from = this.text.length + 1;
    if (value.length === end - start - 2 && !value.includes('\n'))
      this.append(this.source.text.slice(start, end), start);
    else {
      this.append('`', start);
      this.appendParsed(value, { start: start + 1, end });
      this.append('`', end - 1);
    }
    this.marks.push({ kind: 'code', start: from, end: this.text.length - 1, url: undefined, source });
  }

  /** Makes the spaces, quotes and brackets plain, once all the text is there. */
  finish(): void {
    if (LOOK_ALIKE.test(this.text)) this.text = this.text.replace(LOOK_ALIKE, (found) => PLAIN[found] ?? ' ');
  }

  /** Adds what a parser made of a stretch of the file, which may have lost escapes, entities and indentation. */
  appendParsed(value: string, { start, end }: Range): void {
    const written = this.source.text;
    if (written.slice(start, start + value.length) === value) return this.append(value, start);
    let [runIndex, runOffset, offset] = [0, start, start];
    for (let index = 0; index < value.length; index += 1) {
      const entity = entityAt(written, offset);
      const isDecoded = entity !== undefined && !value.startsWith(entity, index);
      if (!isDecoded && value[index] !== written[offset] && /\S/.test(value[index]!)) {
        offset = findWithin(written, value[index]!, offset, end);
      }
      if (offset - runOffset !== index - runIndex) {
        this.append(value.slice(runIndex, index), runOffset);
        [runIndex, runOffset] = [index, offset];
      }
      if (isDecoded) offset += entity.length;
      // A space where the file has another character stands for one that was blanked before parsing.
      else if (value[index] === written[offset] || (value[index] === ' ' && /\S/.test(written[offset] ?? '')))
        offset += 1;
    }
    this.append(value.slice(runIndex), runOffset);
  }

  offsetAt(index: number): number {
    const found = this.#anchors ? lastAtOrBefore(this.#anchors, index) : -1;
    const anchor = found < 0 ? undefined : this.#anchors![found];
    return anchor ? anchor.offset + index - anchor.start : this.#offset + index;
  }

  /** The characters of the file from the place of an index on. */
  writtenAt(index: number, length: number): string {
    const offset = this.offsetAt(index);
    return this.source.text.slice(offset, offset + length);
  }

  token(start: number, end: number): Token {
    const span = this.source.span(this.offsetAt(start), this.offsetAt(Math.max(start, end - 1)) + 1);
    return { text: this.text.slice(start, end), span };
  }

  markAt(index: number, kind: Mark['kind']): Mark | undefined {
    const last = lastAtOrBefore(this.marks, index);
    for (let at = last; at >= Math.max(0, last - LIMITS.markdownDepth); at -= 1) {
      const mark = this.marks[at]!;
      if (mark.kind === kind && index < mark.end) return mark;
    }
    return undefined;
  }
}

/** The position of the last item that starts at or before an index; -1 where none does. */
export function lastAtOrBefore(sorted: readonly { start: number }[], index: number): number {
  let low = -1;
  let high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (sorted[middle]!.start <= index) low = middle;
    else high = middle - 1;
  }
  return low;
}

function entityAt(text: string, offset: number): string | undefined {
  if (text[offset] !== '&') return undefined;
  ENTITY.lastIndex = offset;
  return ENTITY.exec(text)?.[0];
}

/** Markup between two characters of one text is short: indentation, quote marks or a backslash. */
const LONGEST_GAP = 1000;

function findWithin(text: string, character: string, from: number, end: number): number {
  const found = text.slice(from, Math.min(end, from + LONGEST_GAP)).indexOf(character);
  return found === -1 ? from : from + found;
}
