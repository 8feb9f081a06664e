import type { Definition, Root } from 'mdast';
import type { PageSyntax } from '../../base/page-formats.js';
import type { TextFile } from '../../base/text-file.js';
import type { Passage } from './passage.js';

/** Where a block stands among the others. */
export interface Placement {
  /** File offset. */
  start: number;
  /** The heading that it stands under. For a heading, the one above it in the outline. */
  heading?: Heading;
  /** The list item that holds it. */
  item?: Item;
  /** The block before it at its own level, a heading included. */
  previous?: Block;
  quoted: boolean;
  /** The innermost note, tab or component around it. */
  label?: Label;
  /** The partial that it comes from, where that is not the page's own file. Its offsets are then that file's. */
  from?: TextFile;
}

/** A note, a tab or a component, which gives the blocks in it their meaning. */
export interface Label {
  /** In lower case: `danger`, `tab`, or the name of a component. */
  kind: string;
  /** The first of its blocks. */
  title?: Paragraph;
  outer?: Label;
}

/** Also the `<summary>` of a `<details>`, which heads what is folded under it. */
export interface Heading extends Placement {
  type: 'heading';
  depth: number;
  passage: Passage;
}

export interface Paragraph extends Placement {
  type: 'paragraph';
  passage: Passage;
}

export interface List extends Placement {
  type: 'list';
  items: Item[];
  /** Of a numbered list. */
  firstNumber?: number;
}

export interface Item extends Placement {
  type: 'item';
  list: List;
  /** Its first paragraph. */
  passage: Passage;
  /** What follows that paragraph in the item. */
  children: Block[];
  /** Of an item with a check box. */
  checked?: boolean;
}

export interface Table extends Placement {
  type: 'table';
  /** The first row is the header. */
  rows: Passage[][];
}

export interface Code extends Placement {
  type: 'code';
  /** In lower case; empty where none is given. */
  language: string;
  /** What follows the language on the fence's line. */
  meta: string;
  passage: Passage;
}

export type Block = Heading | Paragraph | List | Item | Table | Code;

export interface FrontMatter {
  data: Record<string, unknown>;
  /** All of it, as written. */
  passage: Passage;
  /** Its lines, but for comments. */
  lines: Passage[];
}

/** Something on a page that was not read, or not in full. */
export interface Gap {
  file: string;
  line: number;
  token: string;
  reason: string;
  /** The page itself is at fault, and its readers miss this part too. */
  isFault?: boolean;
}

/** A doc, whatever its syntax: a table is a table in Markdown, HTML and JSX alike. */
export interface Document {
  source: TextFile;
  syntax: PageSyntax;
  /**
   * Parses the syntax tree anew, with file offsets. Few readers need it, and keeping it would double the memory of a
   * check. Only Markdown and MDX have one.
   */
  tree?: () => Root;
  /** The `[label]: address` lines. */
  definitions?: Definition[];
  frontMatter?: FrontMatter;
  /** Every block, nested ones too, in the order of the file. */
  blocks: Block[];
  gaps: Gap[];
  /** The files whose blocks stand among the page's own. */
  partials: string[];
}

export function passagesOf(block: Block): Passage[] {
  if (block.type === 'list') return [];
  return block.type === 'table' ? block.rows.flat() : [block.passage];
}

/** Visits the passages in order. A cell comes with its row and the title of its column. */
export function forEachPassage(
  blocks: readonly Block[],
  visit: (passage: Passage, block: Block, row?: Passage[], header?: Passage) => void,
): void {
  for (const block of blocks) {
    if (block.type === 'table')
      for (const row of block.rows) row.forEach((cell, column) => visit(cell, block, row, block.rows[0]![column]));
    else if (block.type !== 'list') visit(block.passage, block);
  }
}

/** A block for text that stands under no heading, such as a line of front matter. */
export const paragraphOf = (passage: Passage): Paragraph => ({ type: 'paragraph', passage, start: 0, quoted: false });

/** An item's list, or else the block itself. */
export const wholeOf = <Kind extends Block>(block: Kind): Exclude<Kind, Item> | List =>
  block.type === 'item' ? block.list : (block as Exclude<Kind, Item>);

/** The headings above a block, nearest first. */
export function headingsOf(block: Block): Heading[] {
  const headings = [];
  for (let heading = block.heading; heading; heading = heading.heading) headings.push(heading);
  return headings;
}
