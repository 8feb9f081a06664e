// Tables, lists and runs of headings, each as a group of entries with the words that label it.
import { groupBy } from '../../base/group-by.js';
import { perObject } from '../../base/remember.js';
import type { Block, Heading, List, Table } from '../document/model.js';
import type { Passage, Range } from '../document/passage.js';
import { announcementOf } from '../language/lead-in.js';

export interface Entry {
  block: Block;
  /** Its first cell, its item's text or its heading. */
  lead: Passage;
  /** Where the lead names things, before it describes them. */
  names: Range;
  /** Each cell with the title of its column. */
  cells: { title: string; passage: Passage }[];
}

export interface Group {
  block: Block;
  entries: Entry[];
  /** The heading above it, the words that announce it, and the title of its first column. */
  labels: { heading: string; leadIn: string; column: string };
}

const titleOf = (heading: Heading | undefined): string => heading?.passage.text ?? '';

function leading(block: Block, lead: Passage): Entry {
  const end = lead.text.search(/[`\w)>}]: |\s[-–—(]\s|\s\(|\n|$/);
  return { block, lead, names: { start: 0, end: end + 1 }, cells: [] };
}

function ofTable(block: Table): Group[] {
  const [header = [], ...rows] = block.rows;
  const columns = header.flatMap(({ text }, at) =>
    at === 0 || /variable|\benv|flag|\bCLI\b|\bURI\b/i.test(text) ? at : [],
  );
  return columns.map((column) => ({
    block,
    labels: { heading: titleOf(block.heading), leadIn: announcementOf(block), column: header[column]!.text },
    entries: rows.flatMap((row) => {
      const cells = row.map((passage, at) => ({ title: header[at]?.text ?? '', passage }));
      return row[column] ? { block, lead: row[column], names: row[column].range, cells } : [];
    }),
  }));
}

const ofList = (block: List): Group => ({
  block,
  labels: { heading: block.item ? '' : titleOf(block.heading), leadIn: announcementOf(block), column: '' },
  entries: block.items.map((item) => leading(item, item.passage)),
});

export const groupsOf = perObject((blocks: readonly Block[]): Group[] => {
  const headings = groupBy(
    blocks.filter((block) => block.type === 'heading'),
    ({ heading }) => heading,
  );
  return [
    ...blocks.flatMap((block) =>
      block.type === 'table' ? ofTable(block) : block.type === 'list' ? ofList(block) : [],
    ),
    ...Array.from(headings, ([above, run]) => ({
      block: run[0],
      labels: { heading: titleOf(above), leadIn: '', column: '' },
      entries: run.map((heading) => leading(heading, heading.passage)),
    })),
  ];
});
