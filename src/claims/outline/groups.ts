import { matchesOf } from '../../base/matches.js';
import type { Block, Code, Document, Paragraph, Table } from '../document/model.js';
import type { Passage } from '../document/passage.js';
import { announcementOf } from '../language/lead-in.js';
import type { NameIndex } from '../names/name-index.js';
import { leadsOf, type Lead } from './leads.js';

/** A heading, item, cell or line that opens with what may be a name. */
export interface Member {
  block: Block;
  passage: Passage;
  /** Of a cell. */
  row?: Passage[];
  leads: Lead[];
}

/** Members that stand side by side, so that they are likely to be things of one kind. */
export interface Group {
  form: 'headings' | 'items' | 'column' | 'paragraphs' | 'lines';
  /** The block at which the group starts. */
  block: Block;
  members: Member[];
  /** A column that is not its table's first. */
  isLaterColumn?: boolean;
  /** The words that announce it, nearest first. */
  captions: () => string[];
}

export function columnOf(table: Table, column: number, names: NameIndex): Group {
  const members: Member[] = [];
  table.rows.forEach((row, index) => {
    const passage = row[column];
    if (index > 0 && passage) members.push({ block: table, passage, row, leads: leadsOf(passage, names) });
  });
  const captions = (): string[] => [table.rows[0]![column]!.text, announcementOf(table)];
  return { form: 'column', block: table, members, captions, isLaterColumn: column > 0 };
}

function linesOf(block: Code | Paragraph, names: NameIndex): Group {
  const { passage } = block;
  const members = matchesOf(/^.+/gm, passage.text).map(({ 0: line, index: start }) => ({
    block,
    passage,
    leads: leadsOf(passage, names, start, start + line.length),
  }));
  return { form: 'lines', block, members, captions: () => [] };
}

/** Lines of prose wrap anywhere, so only those that each open with markup or a bullet make a list. */
const isLineList = (text: string): boolean => /\n\s*(?:[-*•]|\d+\.) |\n`[^`]+` ?[:—–-]/.test(text);
const LIST_LANGUAGES = /^(?:|text|txt|plain|plaintext|py|python|[jt]s|javascript|typescript)$/;

/** Every set of siblings in a document but the columns of its tables, each at the place of its first member. */
export function groupsOf({ blocks }: Pick<Document, 'blocks'>, names: NameIndex): Group[] {
  const groups: Group[] = [];
  const siblings = {
    headings: new Map<unknown, Group>(),
    items: new Map<unknown, Group>(),
    paragraphs: new Map<unknown, Group>(),
  };
  const join = (form: keyof typeof siblings, parent: unknown, member: Member, captions: () => string[]): void => {
    if (!siblings[form].has(parent)) {
      const group = { form, block: member.block, members: [], captions };
      siblings[form].set(parent, group);
      groups.push(group);
    }
    siblings[form].get(parent)!.members.push(member);
  };
  for (const block of blocks) {
    if (block.type === 'code') {
      if (LIST_LANGUAGES.test(block.language)) groups.push(linesOf(block, names));
    } else if (block.type === 'paragraph' && isLineList(block.passage.text)) groups.push(linesOf(block, names));
    else if (block.type !== 'list' && block.type !== 'table') {
      const member = { block, passage: block.passage, leads: leadsOf(block.passage, names) };
      if (block.type === 'heading') join('headings', block.heading, member, () => []);
      else if (block.type === 'item') join('items', block.list, member, () => [announcementOf(block.list)]);
      else if (standsAlone(member)) join('paragraphs', block.heading, member, () => []);
    }
  }
  return groups;
}

/** A paragraph is an entry where its name is set off from the rest, and is not the subject of a sentence. */
function standsAlone({ passage, leads }: Member): boolean {
  const last = leads.at(-1);
  if (!last || !(last.isMarked || last.followsTitle)) return false;
  return /^(?:\([^`]*\))?`?\)?(?: \([^()]*\))?[ \t]*(?:$|[\n:—–]|- )/.test(
    passage.text.slice(last.end, last.end + 300),
  );
}
