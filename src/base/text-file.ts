import { resolve } from 'node:path';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { digestOf } from './digest.js';
import { bytesOf } from './disk.js';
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

const BOM = '\uFEFF';
const NOT_ASCII = /[^\0-\x7f]+/g;

function lineStartsOf(text: string): number[] {
  const starts = [0];
  const lineEnd = /\r\n?|\n/g;
  while (lineEnd.test(text)) starts.push(lineEnd.lastIndex);
  return starts;
}

/** A decoded file. Offsets index `text`, which keeps its line endings but has no byte-order mark. */
export class TextFile {
  #lineStarts?: number[];
  #digest?: string;

  constructor(
    readonly file: string,
    readonly text: string,
    private readonly bytes: Buffer = Buffer.alloc(0),
  ) {}

  /** As a browser decodes: by the byte-order mark, else as UTF-8, where each byte that is not valid becomes U+FFFD. */
  static decode(file: string, bytes: Buffer): TextFile {
    return new TextFile(file, legacyHookDecode(bytes), bytes);
  }

  get digest(): string {
    return (this.#digest ??= digestOf(this.text));
  }

  /** Empty where the file has none. */
  get byteOrderMark(): string {
    return getBOMEncoding(this.bytes) ? BOM : '';
  }

  /** The bytes of an edit of this file's text, in the file's own encoding and with its byte-order mark. */
  encode(text: string): Buffer {
    const [encoding, marked] = [getBOMEncoding(this.bytes), this.byteOrderMark + text];
    if (encoding === 'utf-16le') return Buffer.from(marked, 'utf16le');
    if (encoding === 'utf-16be') return Buffer.from(marked, 'utf16le').swap16();
    if (!this.text.includes('\uFFFD')) return Buffer.from(marked);
    // Of a legacy encoding only the ASCII was understood, so each stretch between gets its own bytes back.
    const stretches = this.bytes.toString('latin1').matchAll(NOT_ASCII);
    return Buffer.from(
      marked.replace(NOT_ASCII, () => stretches.next().value?.[0] ?? ''),
      'latin1',
    );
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

/** Throws a `FileError` for a file that is absent or over the limit. */
export function readTextFile(root: string, path: string, maxBytes: number = LIMITS.docBytes): TextFile {
  const file = relativePath(root, path);
  try {
    const bytes = bytesOf(resolve(root, path), maxBytes);
    if (bytes === undefined) throw new FileError(file, 'This is not a file.');
    if (typeof bytes === 'number') {
      throw new FileError(file, `The file is ${formatBytes(bytes)}, over the limit of ${formatBytes(maxBytes)}.`);
    }
    return TextFile.decode(file, bytes);
  } catch (error) {
    if (error instanceof FileError) throw error;
    const isAbsent = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new FileError(file, isAbsent ? 'The file does not exist.' : `The file cannot be read: ${messageOf(error)}.`);
  }
}

/** Empty for a file that cannot be read. Whatever needs its content reports that. */
export function textIfReadable(root: string, path: string, maxBytes?: number): string {
  try {
    return readTextFile(root, path, maxBytes).text;
  } catch (error) {
    if (error instanceof FileError) return '';
    throw error;
  }
}

/** For a file whose values are acted on, where a lost character would change a path or a call. Throws a `FileError`. */
export function refuseLostCharacters(source: TextFile, values: unknown): void {
  const at = source.text.indexOf('\uFFFD');
  if (at < 0 || !JSON.stringify(values ?? '').includes('\uFFFD')) return;
  const line = source.lineAt(at);
  throw new FileError(source.file, 'A value holds bytes that are not UTF-8. Save the file as UTF-8.', line);
}
