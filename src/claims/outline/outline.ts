import type { Block, Document, Heading } from '../document/model.js';
import type { Passage } from '../document/passage.js';
import { announcementOf } from '../language/lead-in.js';
import { mentionsIn, type Mention } from '../names/mentions.js';
import type { NameIndex } from '../names/name-index.js';
import type { NameStyle } from '../names/name-style.js';
import type { Subject } from '../names/subjects.js';
import { isCompound } from '../names/words.js';
import { groupsOf, type Group, type Member } from './groups.js';
import { toolNamesOf } from './tool-lists.js';

/** A heading, item, row or line that is about one or more tools. */
export interface Entry {
  block?: Block;
  passage?: Passage;
  row?: Passage[];
  names: Mention[];
  /** What all that stands under it is about. Undefined where its name is unknown, or it has several. */
  subject?: Subject;
}

function soleSubject([first, ...others]: Mention[]): Subject | undefined {
  const subject = first?.resolution?.subject;
  return others.every(({ resolution }) => resolution?.subject === subject) ? subject : undefined;
}

/** Which tools a page has entries for, and which of them each block speaks of. */
export class Outline {
  readonly entries: Entry[] = [];
  /** What the title in the front matter names. */
  readonly title?: Entry;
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
    if (resolution?.spelling === 'exact') this.title = { names: [], subject: resolution.subject };

    const groups = groupsOf(document, names);
    let next = 0;
    for (const block of document.blocks) {
      const outer = this.#outerScope(block);
      for (; groups[next]?.block === block; next += 1) this.#addEntries(groups[next]!, outer);
      if (block.type === 'heading' && !this.#own.has(block)) this.#addTitledEntry(block);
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
      (type !== 'heading' || namesSection ? running : undefined) ?? (heading ? this.#scopes.get(heading) : this.title)
    );
  }

  /** Under a heading that names a tool, "See also: `other`" does not change the subject. */
  #mayRun({ heading }: Block): boolean {
    const scope = heading ? this.#scopes.get(heading) : this.title;
    return scope?.subject === undefined;
  }

  #addEntries(group: Group, outer: Entry | undefined): void {
    const isInEntry = outer !== undefined && outer.names.length <= 1;
    const last = this.entries.at(-1)?.block;
    const { block } = group;
    const resumesList =
      block.type === 'item' &&
      last?.type === 'item' &&
      last.heading === block.heading &&
      last.item === block.item &&
      !isInEntry &&
      !announcementOf(block.list).endsWith(':');
    const named = new Set(toolNamesOf(group, { style: this.style, isInEntry, subject: outer?.subject, resumesList }));
    for (const member of group.members) {
      const names = member.leads.filter((lead) => named.has(lead));
      if (names.length > 0) this.#add(member, names, group.form !== 'lines');
    }
  }

  /** "Using `kiln.fire`" is about that pack as well. */
  #addTitledEntry(block: Heading): void {
    const names = mentionsIn(block.passage, this.names).filter(
      ({ text, isCode, resolution }) =>
        resolution && resolution.spelling !== 'shorthand' && (isCode || isCompound(text)),
    );
    if (names.length > 0) this.#add({ block, passage: block.passage }, names, true);
  }

  #add({ block, passage, row }: Omit<Member, 'leads'>, names: Mention[], opensScope: boolean): void {
    const entry = { block, passage, row, names, subject: soleSubject(names) };
    this.entries.push(entry);
    if (opensScope && !this.#own.has(row ?? block)) this.#own.set(row ?? block, entry);
  }
}
