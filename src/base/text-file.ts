import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { FileError, messageOf } from './errors.js';
import { formatBytes, LIMITS } from './limits.js';
import { relativePath } from './paths.js';

/** A stretch of a file. Lines and columns count from 1, and the end column is exclusive. */
export interface Span {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

type Encoding = 'utf8' | 'utf8-bom' | 'utf16le' | 'utf16be' | 'latin1';

const BOM = '\uFEFF';

function lineStartsOf(text: string): number[] {
  const starts = [0];
  const lineEnd = /\r\n?|\n/g;
  while (lineEnd.test(text)) starts.push(lineEnd.lastIndex);
  return starts;
}

/** A decoded file. Offsets index `text`, which keeps its line endings but has no byte-order mark. */
export class TextFile {
  #lineStarts?: number[];

  constructor(
    readonly file: string,
    readonly text: string,
    private readonly encoding: Encoding = 'utf8',
  ) {}

  static decode(file: string, bytes: Buffer): TextFile {
    if (bytes.length % 2 === 0) {
      if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextFile(file, bytes.toString('utf16le', 2), 'utf16le');
      if (bytes[0] === 0xfe && bytes[1] === 0xff) {
        return new TextFile(file, Buffer.from(bytes).swap16().toString('utf16le', 2), 'utf16be');
      }
    }
    if (bytes.includes(0)) throw new FileError(file, 'This is a binary file, not text.');
    // Latin-1 maps every byte to a character and back, so an edit keeps the bytes of any legacy encoding.
    if (!isUtf8(bytes)) return new TextFile(file, bytes.toString('latin1'), 'latin1');
    const text = bytes.toString('utf8');
    return text.startsWith(BOM) ? new TextFile(file, text.slice(1), 'utf8-bom') : new TextFile(file, text);
  }

  /** Empty where the file has none. */
  get byteOrderMark(): string {
    return this.encoding === 'utf8' || this.encoding === 'latin1' ? '' : BOM;
  }

  /** The bytes of `text` in this file's own encoding, with its byte-order mark. */
  encode(text: string): Buffer {
    if (this.encoding === 'utf8' || this.encoding === 'latin1') return Buffer.from(text, this.encoding);
    if (this.encoding === 'utf8-bom') return Buffer.from(BOM + text);
    const bytes = Buffer.from(BOM + text, 'utf16le');
    return this.encoding === 'utf16be' ? bytes.swap16() : bytes;
  }

  private get lineStarts(): number[] {
    return (this.#lineStarts ??= lineStartsOf(this.text));
  }

  get lineCount(): number {
    return this.lineStarts.length;
  }

  lineAt(offset: number): number {
    const starts = this.lineStarts;
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  lineStart(line: number): number {
    return this.lineStarts[line - 1] ?? this.text.length;
  }

  lineText(line: number): string {
    return this.text.slice(this.lineStart(line), this.lineStart(line + 1)).replace(/[\r\n]+$/, '');
  }

  span(start: number, end: number): Span {
    const line = this.lineAt(start);
    const endLine = end >= start && end < this.lineStart(line + 1) ? line : this.lineAt(end);
    return {
      file: this.file,
      line,
      column: start - this.lineStart(line) + 1,
      endLine,
      endColumn: end - this.lineStart(endLine) + 1,
    };
  }
}

/** Throws a `FileError` for a file that is absent, binary or over the limit. */
export function readTextFile(root: string, path: string, maxBytes: number = LIMITS.docBytes): TextFile {
  const file = relativePath(root, path);
  const absolute = resolve(root, path);
  try {
    const stats = statSync(absolute);
    if (!stats.isFile()) throw new FileError(file, 'This is not a file.');
    if (stats.size > maxBytes) {
      throw new FileError(file, `The file is ${formatBytes(stats.size)}, over the limit of ${formatBytes(maxBytes)}.`);
    }
    return TextFile.decode(file, readFileSync(absolute));
  } catch (error) {
    if (error instanceof FileError) throw error;
    const isAbsent = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new FileError(file, isAbsent ? 'The file does not exist.' : `The file cannot be read: ${messageOf(error)}.`);
  }
}
