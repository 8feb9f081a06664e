import { FileError } from '../../../base/errors.js';
import { LIMITS } from '../../../base/limits.js';
import type { Reading, TagListener } from '../tags.js';
import { emitDirective, type BlockSink } from './directives.js';
import { emitInline } from './inline.js';
import {
  cut,
  dedent,
  endOfIndented,
  endOfRun,
  isBlank,
  isIndented,
  linesOf,
  rangeOfLines,
  withoutBlankEnds,
  type Line,
} from './lines.js';
import { listAt, type FoundList } from './lists.js';
import { tableAt, type Rows } from './tables.js';

const ADORNMENT = /^([!-/:-@[-`{-~])\1+$/;
/** Docutils lets an underline be shorter than its title from this length on. */
const SHORTEST_LOOSE_UNDERLINE = 4;

/** Each method that takes an index sends the block that starts there, and gives the index of the line after it. */
class RstReader implements BlockSink {
  /** A page's first kind of underline marks its top level, the next kind the level below, and so on. */
  readonly #headingStyles: string[] = [];
  readonly #listener: TagListener;
  #depth = 0;

  constructor(readonly reading: Reading) {
    this.#listener = reading.listener;
  }

  blocks(lines: readonly Line[]): void {
    if (++this.#depth > LIMITS.markdownDepth) {
      const { source } = this.reading;
      const reason = `The text nests deeper than the limit of ${LIMITS.markdownDepth} levels.`;
      throw new FileError(source.file, reason, source.lineAt(rangeOfLines(lines).start));
    }
    for (let index = 0; index < lines.length;) index = isBlank(lines[index]) ? index + 1 : this.#block(lines, index);
    this.#depth -= 1;
  }

  code(lines: readonly Line[], start: number, language: string): void {
    const shown = withoutBlankEnds(lines);
    if (shown.length === 0) return;
    this.#listener.code(shown.map(({ text }) => text).join('\n'), rangeOfLines(shown), { start, language, meta: '' });
  }

  table(rows: Rows): void {
    this.#within('table', rows.flat(2), () => {
      for (const row of rows) {
        this.#within('tr', row.flat(), () => row.forEach((cell) => this.#within('td', cell, () => this.#runOn(cell))));
      }
    });
  }

  /** Sends blocks whose first paragraph goes on in the text that is open: that of a cell, or of a field. */
  #runOn(cell: readonly Line[]): void {
    const lines = withoutBlankEnds(cell);
    const end = endOfRun(lines, 0, (line) => !isBlank(line));
    emitInline(lines.slice(0, end), this.#listener);
    this.blocks(lines.slice(end));
  }

  #within(tag: string, lines: readonly Line[], emit: () => void, firstNumber?: number): void {
    const at = rangeOfLines(lines);
    this.#listener.open(tag, at, { firstNumber });
    emit();
    this.#listener.close(tag, at);
  }

  #block(lines: readonly Line[], index: number): number {
    const line = lines[index]!;
    if (isIndented(line)) {
      // Writers indent lists and tables to set them off, so an indented block is not taken for someone else's words.
      const end = endOfIndented(lines, index);
      this.blocks(dedent(lines.slice(index, end)));
      return end;
    }
    if (/^\.\.(?: |$)/.test(line.text)) {
      const end = line.text === '..' && isBlank(lines[index + 1]) ? index + 1 : endOfIndented(lines, index + 1);
      emitDirective(lines.slice(index, end), this);
      return end;
    }
    const table = tableAt(lines, index);
    if (table) this.table(table.rows);
    return (
      table?.end ?? this.#heading(lines, index) ?? this.#list(listAt(lines, index)) ?? this.#paragraph(lines, index)
    );
  }

  #heading(lines: readonly Line[], index: number): number | undefined {
    const hasOverline = ADORNMENT.test(lines[index]!.text) && lines[index]!.text !== '::';
    if (hasOverline && isBlank(lines[index + 1])) return index + 1;
    const first = hasOverline ? index + 1 : index;
    const [title, { text: underline = '' } = {}] = [lines[first]!, lines[first + 1]];
    if (!ADORNMENT.test(underline) || underline.length < Math.min(title.text.length, SHORTEST_LOOSE_UNDERLINE))
      return undefined;
    const style = underline.slice(0, hasOverline ? 2 : 1);
    if (!this.#headingStyles.includes(style)) this.#headingStyles.push(style);
    const tag = `h${Math.min(this.#headingStyles.indexOf(style) + 1, 6)}`;
    this.#within(tag, [title], () => emitInline([title], this.#listener));
    return first + 2;
  }

  #list(list: FoundList | undefined): number | undefined {
    if (!list) return undefined;
    const linesOfItem = ({ term, body }: FoundList['items'][number]): Line[] => (term ? [term] : body);
    const emitItem = ({ term, body }: FoundList['items'][number]): void => {
      // A field's text goes on in the line of its name, and a definition stands under its term.
      const isField = term?.text.endsWith(':') && !isBlank(body[0]) && !listAt(body, 0);
      if (term) emitInline([term], this.#listener);
      if (isField) this.#listener.text(' ', rangeOfLines(body.slice(0, 1)));
      if (isField) this.#runOn(body);
      else this.blocks(body);
    };
    const emitItems = (): void =>
      list.items.forEach((item) => this.#within('li', linesOfItem(item), () => emitItem(item)));
    this.#within('ul', linesOfItem(list.items[0]!), emitItems, list.firstNumber);
    return list.end;
  }

  /** A paragraph that ends in two colons shows one, and what is indented after it is code. */
  #paragraph(lines: readonly Line[], index: number): number {
    const end = endOfRun(lines, index + 1, (line) => !isBlank(line) && !isIndented(line));
    const last = lines[end - 1]!;
    const leadsToCode = last.text.endsWith('::');
    const text = [...lines.slice(index, end - 1), leadsToCode ? cut(last, 0, /\S::$/.test(last.text) ? -1 : -2) : last];
    if (text[0]!.text.startsWith('>>> ')) this.code(text, text[0]!.offset, 'pycon');
    else this.#within('p', text, () => emitInline(text, this.#listener));
    if (!leadsToCode) return end;
    const codeEnd = endOfIndented(lines, end);
    const code = withoutBlankEnds(dedent(lines.slice(end, codeEnd)));
    this.code(code, rangeOfLines(code).start, '');
    return codeEnd;
  }
}

/** Sends a page of reStructuredText. Throws a `FileError` for one that nests too deep. */
export function emitRst(reading: Reading): void {
  new RstReader(reading).blocks(linesOf(reading.source));
}
