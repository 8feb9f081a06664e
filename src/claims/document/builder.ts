import { LIMITS } from '../../base/limits.js';
import type { TextFile } from '../../base/text-file.js';
import type { Block, Code, Heading, Item, Label, List, Paragraph, Placement, Table } from './model.js';
import { Passage, type Mark, type Range } from './passage.js';
import { MARK_OF, ROLE_OF, type Attributes, type LabelOpening, type Role, type TagListener } from './tags.js';

const isOfTable = (role: Role): boolean => role === 'cell' || role === 'row' || role === 'table';

/** Pages use these to let a long name wrap. */
const INVISIBLE = /[\u00ad\u200b\u2060]/g;

type Content<T extends Block> = Omit<T, keyof Placement>;

/** Turns a stream of tags into blocks. Like a browser, it puts up with tags that are never closed. */
export class BlockBuilder implements TagListener {
  readonly #blocks: Block[] = [];
  /** Where text goes now. */
  #passage?: Passage;
  #openMarks: Mark[] = [];
  #heading?: Heading;
  /** For each open `<details>`, the heading above it. */
  readonly #folds: (Heading | undefined)[] = [];
  readonly #lists: List[] = [];
  #table?: Table;
  #inCell = false;
  #quoteDepth = 0;
  #lastAtTop?: Block;
  readonly #labels: { key: string; label: Label }[] = [];
  #partial?: TextFile;

  constructor(private readonly page: TextFile) {}

  private get source(): TextFile {
    return this.#partial ?? this.page;
  }

  open(tag: string, at: Range, { url, firstNumber, checked }: Attributes = {}): void {
    const role = ROLE_OF.get(tag);
    if (tag === 'br' || (role && this.#inCell && !isOfTable(role))) return this.#passage?.append('\n', at.start);
    if (!role) return this.#openMark(MARK_OF.get(tag), at, url);
    // The first paragraph of an item is the item's own text.
    if (tag === 'p' && this.#passage?.text === '') return;
    this.#endPassage();
    if (role === 'cell') this.#openCell();
    else if (role === 'item') this.#openItem(at, checked);
    else if (role === 'row') this.#table?.rows.push([]);
    else if (role === 'heading') this.#openHeading(tag, at);
    else if (role === 'list') this.#lists.push(this.#add<List>(at.start, { type: 'list', items: [], firstNumber }));
    else if (role === 'table') this.#table = this.#add<Table>(at.start, { type: 'table', rows: [] });
    else if (role === 'fold') this.#folds.push(this.#heading);
    else if (role === 'quote') this.#quoteDepth += 1;
  }

  close(tag: string, at: Range): void {
    const role = ROLE_OF.get(tag);
    if (!role) return this.#closeMark(MARK_OF.get(tag), at);
    if (this.#inCell && !isOfTable(role)) return;
    this.#endPassage();
    if (role === 'list') this.#lists.pop();
    else if (role === 'table') this.#table = undefined;
    else if (role === 'fold' && this.#folds.length > 0) this.#heading = this.#folds.pop();
    else if (role === 'quote') this.#quoteDepth = Math.max(0, this.#quoteDepth - 1);
  }

  text(value: string, at: Range): void {
    if (!this.#passage?.text && value.trim() === '') return;
    this.#passageAt(at.start).appendParsed(value.replace(INVISIBLE, ''), at);
  }

  inlineCode(value: string, at: Range): void {
    this.#passageAt(at.start).appendCode(value, at);
  }

  code(value: string, at: Range, fence: { start: number; language: string; meta: string }): void {
    if (this.#inCell) return this.text(value, at);
    this.#endPassage();
    const passage = new Passage(this.source);
    passage.appendParsed(value, at);
    passage.finish();
    this.#add<Code>(fence.start, { type: 'code', passage, language: fence.language, meta: fence.meta });
  }

  unread(at: Range): void {
    this.#openMark('unread', at);
  }

  openLabel({ key, kind, title }: LabelOpening): void {
    if (this.#inCell || this.#labels.length >= LIMITS.markdownDepth) return;
    this.#endPassage();
    const label: Label = { kind: kind.toLowerCase(), outer: this.#labels.at(-1)?.label };
    this.#labels.push({ key, label });
    if (!title || title.start === title.end) return;
    const passage = Passage.verbatim(this.source, title.start, title.end);
    label.title = this.#add<Paragraph>(title.start, { type: 'paragraph', passage });
  }

  closeLabel(key: string): void {
    const index = this.#labels.findLastIndex((open) => open.key === key);
    if (index === -1 || this.#inCell) return;
    this.#endPassage();
    this.#labels.length = index;
  }

  /** Takes what `emit` sends as coming from another file. */
  splice(partial: TextFile, emit: () => void): void {
    const outer = this.#partial;
    this.#endPassage();
    this.#partial = partial;
    try {
      emit();
    } finally {
      this.#endPassage();
      this.#partial = outer;
    }
  }

  /** Ends the document. */
  finish(): Block[] {
    this.#endPassage();
    return this.#blocks;
  }

  #place<T extends Block>(content: Content<T>, start: number, item: Item | undefined, previous: Block | undefined): T {
    const block = content as T;
    block.start = start;
    block.heading = this.#heading;
    block.item = item;
    block.previous = previous;
    block.quoted = this.#quoteDepth > 0;
    block.label = this.#labels.at(-1)?.label;
    block.from = this.#partial;
    this.#blocks.push(block);
    return block;
  }

  /** Adds a block to the item that is open, or else to the top level. */
  #add<T extends Block>(start: number, content: Content<T>): T {
    const item = this.#lists.at(-1)?.items.at(-1);
    const block = this.#place(content, start, item, item ? item.children.at(-1) : this.#lastAtTop);
    if (item) item.children.push(block);
    else this.#lastAtTop = block;
    return block;
  }

  #passageAt(start: number): Passage {
    return (this.#passage ??= this.#add<Paragraph>(start, {
      type: 'paragraph',
      passage: new Passage(this.source),
    }).passage);
  }

  #endPassage(): void {
    if (!this.#passage) return;
    this.#passage.finish();
    this.#passage = undefined;
    if (this.#openMarks.length > 0) this.#openMarks = [];
    this.#inCell = false;
  }

  #openHeading(tag: string, at: Range): void {
    // Half a level down, so that headings inside the fold stand under its summary.
    const depth = tag === 'summary' ? Math.min((this.#heading?.depth ?? 0) + 0.5, 9) : Number(tag[1]);
    const fold = this.#folds.at(-1);
    const staysInFold = (above: Heading): boolean =>
      fold !== undefined && above.heading === fold && above.depth % 1 !== 0 && depth >= fold.depth;
    while (this.#heading && this.#heading.depth >= depth && !staysInFold(this.#heading)) {
      this.#heading = this.#heading.heading;
    }
    this.#passage = new Passage(this.source);
    this.#heading = this.#add<Heading>(at.start, { type: 'heading', depth, passage: this.#passage });
  }

  #openItem(at: Range, checked?: boolean): void {
    const list = this.#lists.at(-1);
    if (!list) return;
    this.#passage = new Passage(this.source);
    const content: Content<Item> = { type: 'item', list, passage: this.#passage, children: [], checked };
    list.items.push(this.#place<Item>(content, at.start, list.item, list.items.at(-1)));
  }

  #openCell(): void {
    const row = this.#table?.rows.at(-1);
    if (!row) return;
    this.#passage = new Passage(this.source);
    this.#inCell = true;
    row.push(this.#passage);
  }

  #openMark(kind: Mark['kind'] | undefined, at: Range, url?: string): void {
    if (!kind) return;
    const passage = this.#passageAt(at.start);
    if (kind === 'code') passage.append('`', at.start);
    const { length } = passage.text;
    const mark = { kind, start: length, end: length, url, source: { start: at.start, end: at.end } };
    passage.marks.push(mark);
    if (kind !== 'image' && kind !== 'unread' && this.#openMarks.length < LIMITS.markdownDepth)
      this.#openMarks.push(mark);
  }

  #closeMark(kind: Mark['kind'] | undefined, at: Range): void {
    const index = this.#openMarks.findLastIndex((mark) => mark.kind === kind);
    if (index === -1 || !this.#passage) return;
    const mark = this.#openMarks.splice(index, 1)[0]!;
    mark.end = this.#passage.text.length;
    mark.source.end = at.end;
    if (kind === 'code') this.#passage.append('`', at.start);
  }
}
