import type { Literal, Words } from './model.js';

const BLANK = /(?:\s|\\(?=\s)|\/\/.*|(?<=\s)#(?=\s).*|\/\*[^]{0,2000}?\*\/)*/y;
const ELLIPSIS = /\.\.\.|…/;
// A shell command escapes the quotes of its JSON. A string that is cut off ends with its line.
const STRING = /\\"(.*?)(?:(?<!\\\\)\\"|$)|"""([^]{0,2000}?)"""|"((?:[^"\\\n]|\\.)*)(?:"|$)|'((?:[^'\\\n]|\\.)*)'/my;
const KEYWORDS = new Map<string, Literal['value']>([
  ['true', true],
  ['True', true],
  ['false', false],
  ['False', false],
  ['null', null],
  ['None', null],
]);

function unescape(written: string): string {
  if (!written.includes('\\')) return written;
  try {
    return JSON.parse(`"${written}"`) as string;
  } catch {
    return written;
  }
}

/** The smallest parts of a loosely written value. */
export class Scanner {
  constructor(
    readonly text: string,
    public index: number,
    private readonly end: number,
  ) {}

  get next(): string | undefined {
    return this.index < this.end ? this.text[this.index] : undefined;
  }

  /** Consumes what a sticky pattern matches here. */
  take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.index;
    const found = this.index < this.end ? pattern.exec(this.text) : null;
    if (!found) return undefined;
    this.index = Math.min(pattern.lastIndex, this.end);
    return found;
  }

  /** As `take`, where the text itself is of no use. */
  skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.index;
    const isThere = this.index < this.end && pattern.test(this.text);
    if (isThere) this.index = Math.min(pattern.lastIndex, this.end);
    return isThere;
  }

  /** Skips space and comments, and tells whether a comment stood for more. */
  skipBlank(): boolean {
    const start = this.index;
    return this.skip(BLANK) && this.index > start + 2 && ELLIPSIS.test(this.text.slice(start, this.index));
  }

  string(): Literal | undefined {
    const start = this.index;
    const found = this.take(STRING);
    if (!found) return undefined;
    const value = unescape(found[1] ?? found[2] ?? found[3] ?? found[4]!);
    return { type: 'literal', value, start, end: this.index };
  }

  /** Reads to the end of the value, over any brackets and strings in it. */
  words(start = this.index): Words | Literal {
    // Only a call or a type, such as `Field(…)` or `Literal[…]`, goes on over the end of its line.
    const spansLines = /^(?:[\w.]+[([])+[ \t]*\n/.test(this.text.slice(start, start + 80));
    for (let depth = 0; this.next !== undefined && (this.next !== '\n' || (spansLines && depth > 0));) {
      const { next } = this;
      if (
        depth === 0 &&
        (/[,;=)\]}]/.test(next) || /^ (?:\/[/*]|# |OR )/.test(this.text.slice(this.index, this.index + 4)))
      )
        break;
      if (next === '"' && this.string()) continue;
      if (/[([{<]/.test(next)) depth += 1;
      else if (depth > 0 && /[)\]}>]/.test(next)) depth -= 1;
      this.index += 1;
    }
    const written = this.text.slice(start, this.index).trimEnd();
    const range = { start, end: start + written.length };
    const value = /^-?\d+(?:\.\d+)?$/.test(written) ? Number(written) : KEYWORDS.get(written);
    return value === undefined ? { type: 'words', ...range } : { type: 'literal', value, ...range };
  }
}
