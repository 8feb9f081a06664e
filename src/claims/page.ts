import type { Catalog } from '../catalog/model.js';
import type { Config } from '../config/load.js';
import { CountPhrases } from './counts/phrases.js';
import { projectWordsOf } from './counts/project-name.js';
import type { Doc } from './doc.js';
import { forEachPassage, type Block } from './document/model.js';
import type { Passage } from './document/passage.js';
import { FormerNames } from './names/former.js';
import { mentionsIn, type Mention } from './names/mentions.js';
import { NameIndex } from './names/name-index.js';
import { NameStyle } from './names/name-style.js';
import { Outline } from './outline/outline.js';

/** A passage in its place: a heading, a paragraph, an item, a cell or a code block. */
export interface Spot {
  block: Block;
  passage: Passage;
  /** Of a cell. */
  row?: Passage[];
  /** The title of a cell's column. */
  header?: Passage;
  mentions: Mention[];
}

/** A doc, with what the catalog says about it. */
export interface Page extends Doc {
  /** The blocks that are read: all of them, or none on a history page. */
  present: Block[];
  /** The passages of those blocks. */
  spots: Spot[];
  /** The spots that name something of the catalog. */
  naming: Spot[];
  outline: Outline;
}

export interface ReadContext {
  config: Config;
  names: NameIndex;
  style: NameStyle;
  countPhrases: CountPhrases;
  /** The words of the project's own name, in lower case. */
  projectWords: string[];
  /** Set where an earlier catalog is given. */
  former?: FormerNames;
}

/** Finds the claims of one written form. It gives no verdicts. */
export type Reader<C extends { kind: string }> = (page: Page, context: ReadContext) => Iterable<C>;

export function createReadContext(config: Config, catalog: Catalog, earlier?: Catalog): ReadContext {
  const names = new NameIndex(catalog);
  const style = new NameStyle(names, catalog);
  return {
    config,
    names,
    style,
    former: earlier && new FormerNames(earlier, catalog, names, style),
    countPhrases: new CountPhrases(config),
    projectWords: projectWordsOf(config, names),
  };
}

function spotsOf(blocks: readonly Block[], names: NameIndex): Spot[] {
  const spots: Spot[] = [];
  forEachPassage(blocks, (passage, block, row, header) => {
    spots.push({ block, passage, row, header, mentions: mentionsIn(passage, names) });
  });
  return spots;
}

export function createPage(doc: Doc, { names, style }: ReadContext): Page {
  const present = doc.isHistory ? [] : doc.blocks;
  const outline = new Outline(
    { blocks: present, frontMatter: doc.isHistory ? undefined : doc.frontMatter },
    names,
    style,
  );
  const spots = spotsOf(present, names);
  const naming = spots.filter(({ mentions }) => mentions.some(({ resolution }) => resolution));
  return { ...doc, present, outline, spots, naming };
}
