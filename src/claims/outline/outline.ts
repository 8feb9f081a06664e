import { headingsOf, type Block, type Document, type Heading, type Table } from '../document/model.js';
import type { Passage } from '../document/passage.js';
import { labelOf } from '../language/labels.js';
import { announcementOf } from '../language/lead-in.js';
import { mentionsIn, subjectOf, type Mention } from '../names/mentions.js';
import type { NameIndex } from '../names/name-index.js';
import type { NameStyle } from '../names/name-style.js';
import { hasChoice, type Subject } from '../names/subjects.js';
import { columnOf, groupsOf, type Group } from './groups.js';
import { toolNamesOf } from './tool-lists.js';

/** A heading, item, row or line that is about one or more tools. */
export interface Entry {
  block?: Block;
  passage?: Passage;
  row?: Passage[];
  names: Mention[];
  /** What all that stands under it is about. Undefined where its name is unknown, or it has several. */
  subject?: Subject;
  /** Its list is one of tools by its title or by most of its members, and not by a few names in it. */
  isInToolList?: boolean;
}

/** Every entry but that of a title in the front matter. */
export type PlacedEntry = Entry & { block: Block; passage: Passage };

function soleSubject([first, ...others]: Mention[]): Subject | undefined {
  const subject = first?.resolution?.subject;
  return others.every(({ resolution }) => resolution?.subject === subject) ? subject : undefined;
}

const isOfOneTool = (entry: Entry | undefined): boolean => entry !== undefined && entry.names.length <= 1;

/** Which tools a page has entries for, and which of them each block speaks of. */
export class Outline {
  readonly entries: PlacedEntry[] = [];
  /** What the title in the front matter names. */
  readonly #title?: Entry;
  readonly #own = new Map<Block | Passage[], Entry>();
  readonly #scopes = new Map<Block, Entry | undefined>();
  /** For each heading, the last paragraph under it that began an entry. */
  readonly #running = new Map<Heading | undefined, Entry>();

  constructor(
    document: Pick<Document, 'blocks' | 'frontMatter'>,
    private readonly names: NameIndex,
    private readonly style: NameStyle,
  ) {
    const title = document.frontMatter?.data.title;
    const resolution = typeof title === 'string' ? names.resolve(title.replaceAll('`', '')) : undefined;
    if (resolution?.spelling === 'exact') this.#title = { names: [], subject: resolution.subject };

    const groups = groupsOf(document, names);
    let next = 0;
    for (const block of document.blocks) {
      const outer = this.#outerScope(block);
      for (; groups[next]?.block === block; next += 1) this.#addEntries(groups[next]!, outer);
      if (block.type === 'table') this.#addColumns(block, outer);
      if (block.type === 'heading' && !this.#own.has(block)) this.#addTitledEntry(block, outer);
      const own = this.#own.get(block);
      if (own && block.type === 'paragraph' && !block.item && this.#mayRun(block))
        this.#running.set(block.heading, own);
      this.#scopes.set(block, own ?? outer);
    }
  }

  /** The innermost entry that holds a block, or a row of it. */
  scopeOf(block: Block, row?: Passage[]): Entry | undefined {
    return (row && this.#own.get(row)) ?? this.#scopes.get(block);
  }

  #outerScope({ item, heading, type, previous }: Block): Entry | undefined {
    // An entry that is indented too far lands among the fields of the one before, and its own fields follow it.
    const sibling = item && type === 'item' && previous ? this.#scopes.get(previous) : undefined;
    if (sibling?.block?.item === item && item && this.#own.has(item)) return sibling;
    if (item) return this.#scopes.get(item);
    const running = this.#running.get(heading);
    // "Tool: `x`" under a heading in words names the whole section, with its subsections.
    const namesSection = running?.block?.previous === heading;
    return (
      (type !== 'heading' || namesSection ? running : undefined) ?? (heading ? this.#scopes.get(heading) : this.#title)
    );
  }

  /** Under a heading that names a tool, "See also: `other`" does not change the subject. */
  #mayRun({ heading }: Block): boolean {
    const scope = heading ? this.#scopes.get(heading) : this.#title;
    return scope?.subject === undefined;
  }

  /** Code or a paragraph between two items cuts one list into two. */
  #resumesList({ block }: Group): boolean {
    const last = this.entries.at(-1)?.block;
    if (block.type !== 'item' || last?.type !== 'item') return false;
    return last.heading === block.heading && last.item === block.item && !announcementOf(block.list).endsWith(':');
  }

  #addColumns(table: Table, outer: Entry | undefined): void {
    // In a tool's own table, a default or a note may be the name of another, and the row is not about that one.
    const titles = table.rows[0]?.slice(0, isOfOneTool(outer) ? 1 : undefined);
    titles?.forEach((_title, column) => this.#addEntries(columnOf(table, column, this.names), outer));
  }

  #addEntries(group: Group, outer: Entry | undefined): void {
    const isInEntry = isOfOneTool(outer);
    const resumesList = !isInEntry && this.#resumesList(group);
    const { toolNames, isToolList } = toolNamesOf(group, {
      style: this.style,
      isInEntry,
      subject: outer?.subject,
      resumesList,
    });
    if (toolNames.length === 0) return;
    const named = new Set(toolNames);
    // "Errors: `x`" gives a tool only where true names follow titles too.
    const hasTitles = toolNames.some(({ followsTitle, resolution }) => followsTitle && resolution);
    let above: Entry | undefined;
    for (const { block, passage, row, leads } of group.members) {
      const names = leads.filter((lead) => named.has(lead));
      const isInToolList =
        isToolList &&
        names.every(({ followsTitle, text }) => !followsTitle || (hasTitles && this.style.isWrittenAlike(text)));
      const entry =
        names.length > 0 ? { block, passage, row, names, subject: soleSubject(names), isInToolList } : undefined;
      if (entry) this.entries.push(entry);
      // A table with a row for each field repeats the tool's name, or leaves its cell empty.
      const goesOn = row !== undefined && (entry ? entry.subject === above?.subject : passage.text.trim() === '');
      above = goesOn && above?.subject ? above : entry;
      if (above && group.form !== 'lines' && !this.#own.has(row ?? block)) this.#own.set(row ?? block, above);
    }
  }

  /** "Using `kiln.fire`" is about that pack as well, and so is "Get Pot" among tools, though it does not name it. */
  #addTitledEntry(block: Heading, outer: Entry | undefined): void {
    const { passage } = block;
    if (outer?.subject && hasChoice(outer.subject, passage.text.replaceAll('`', ''))) return;
    const names = mentionsIn(passage, this.names).filter(subjectOf);
    const words = /^[\W\d]*(\w+(?: \w+)+?)(?: Tool)?\W*$/.exec(passage.text.slice(0, 100))?.[1];
    const spelledOut = words === undefined ? undefined : this.names.folded(words.replaceAll(' ', '_'));
    const isAmongTools = (): boolean =>
      headingsOf(block).some((above) => labelOf(above.passage.text)?.topic === 'tools');
    if (names.length === 0 && !(spelledOut && isAmongTools())) return;
    const entry = { block, passage, names, subject: names.length > 0 ? soleSubject(names) : spelledOut };
    this.entries.push(entry);
    this.#own.set(block, entry);
  }
}
