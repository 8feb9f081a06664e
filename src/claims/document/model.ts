import type { Definition, Root } from 'mdast';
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
}

export interface Item extends Placement {
  type: 'item';
  list: List;
  /** Its first paragraph. */
  passage: Passage;
  /** What follows that paragraph in the item. */
  children: Block[];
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
  /** A value that fits on its line may be left as the text that it is written as. */
  data: Record<string, unknown>;
  /** All of it, as written. */
  passage: Passage;
  /** Its lines, but for comments. */
  lines: Passage[];
}

/** A doc, whatever its syntax: a table is a table in Markdown, HTML and JSX alike. */
export interface Document {
  source: TextFile;
  /**
   * Parses the syntax tree anew, with file offsets. Few readers need it, and keeping it would double the memory of a
   * check. Plain text has none; its blocks are all paragraphs.
   */
  tree?: () => Root;
  /** The `[label]: address` lines. */
  definitions?: Definition[];
  frontMatter?: FrontMatter;
  /** Every block, nested ones too, in the order of the file. */
  blocks: Block[];
}

export function passagesOf(block: Block): Passage[] {
  if (block.type === 'list') return [];
  return block.type === 'table' ? block.rows.flat() : [block.passage];
}

/** The headings above a block, nearest first. */
export function headingsOf(block: Block): Heading[] {
  const headings = [];
  for (let heading = block.heading; heading; heading = heading.heading) headings.push(heading);
  return headings;
}
