import { perObject } from '../../base/remember.js';
import type { Side } from '../../catalog/model.js';
import type { Block } from '../document/model.js';
import { labelOf, type Label } from '../language/labels.js';
import { announcementOf, leadInOf } from '../language/lead-in.js';
import { anyOf, phrase } from '../language/patterns.js';
import { lastSentence } from '../language/sentences.js';
import { mentionsIn, subjectOf } from '../names/mentions.js';
import { hasChoice, hasField, type Subject } from '../names/subjects.js';
import type { Entry } from '../outline/outline.js';
import type { Page, ReadContext } from '../page.js';
import type { FieldMention } from './model.js';

/** What a table, a list or an example may be about, and what its surroundings call it. */
export interface Setting {
  subject: Subject;
  /** Undefined where only the sentence before it names the subject. */
  entry?: Entry;
  label?: Label;
  /** Nothing stands between the label and the block that could be another list. */
  isDirect: boolean;
  /** Its label or a note after it says that it is a selection, or its heading is one of the tool's actions. */
  isPartial: boolean;
  /** The words just before it. */
  announcement: string;
}

/** The share of the fields that a side has. */
export function overlap(fields: readonly FieldMention[], subject: Subject, side: Side): number {
  const topKey = ({ path: [first, second] }: FieldMention): string =>
    String(first === side ? (second ?? first) : first);
  return fields.filter((field) => hasField(subject[side], topKey(field))).length / Math.max(1, fields.length);
}

/** The one pack that the sentence before a block names, as in "`kiln.fire` takes these inputs:". */
function announcedSubject(block: Block, { names }: ReadContext): Subject | undefined {
  const leadIn = leadInOf(block);
  if (!leadIn || leadIn.type === 'heading') return undefined;
  const { text } = leadIn.passage;
  const sentenceStart = text.trimEnd().length - lastSentence(text).length;
  const mentions = mentionsIn(leadIn.passage, names).filter(({ start }) => start >= sentenceStart);
  const [only, ...others] = new Set(mentions.flatMap((mention) => subjectOf(mention) ?? []));
  return others.length === 0 ? only : undefined;
}

/** At most two paragraphs stand between it and its heading. */
function opensSection({ previous }: Block): boolean {
  const before = [previous, previous?.previous, previous?.previous?.previous];
  return before.find((block) => block?.type !== 'paragraph')?.type === 'heading';
}

/** A label is a heading, ends in a colon, or is very short. An entry's own "Lists the results" is none. */
function labelBefore(block: Block, announcement: string, entry: Entry | undefined): Label | undefined {
  if (/:\s*$/.test(announcement)) return labelOf(announcement);
  const leadIn = leadInOf(block);
  if (leadIn === entry?.block) return undefined;
  const isShort = announcement.split(' ').length <= 3 && !announcement.endsWith('.');
  return leadIn?.type === 'heading' || isShort ? labelOf(announcement) : undefined;
}

/** The label of a section inside the entry, such as "## Inputs". */
function labelAbove({ heading, item }: Block, entry: Entry | undefined, { outline }: Page): Label | undefined {
  const isInside = heading && !item && heading !== entry?.block && outline.scopeOf(heading) === entry;
  return isInside ? labelOf(heading.passage.text) : undefined;
}

const CAVEAT = phrase`\b${anyOf(`
  (?:key|main|common|important|some) (?:fields|inputs|outputs|parameters|arguments|options), not (?:exhaustive|complete)
  (?:full|complete) (?:list|schema)
`)}\b`;

/** One that ends in a colon announces the next list. */
const isCaveat = (text: string): boolean => CAVEAT.test(text.slice(0, 200)) && !/:\s*$/.test(text);

/** The blocks after which a paragraph says that they are a selection: "Only the key fields are shown." */
const blocksWithCaveat = perObject(({ present }: Page) => {
  const notes = present.filter(
    (note) => note.type === 'paragraph' && note.previous?.type !== 'paragraph' && isCaveat(note.passage.text),
  );
  return new Set(notes.map(({ previous }) => previous));
});

/** Whether `settingOf` can find a subject. Most lists and tables have none, and their fields need not be read. */
export function hasSubject(block: Block, { outline }: Page, context: ReadContext): boolean {
  const entry = outline.scopeOf(block);
  return (entry ? entry.subject : announcedSubject(block, context)) !== undefined;
}

export function settingOf(
  block: Block,
  fields: readonly FieldMention[],
  page: Page,
  context: ReadContext,
): Setting | undefined {
  const entry = page.outline.scopeOf(block);
  const announced = announcedSubject(block, context);
  const fit = (subject: Subject): number => overlap(fields, subject, 'input') + overlap(fields, subject, 'output');
  const isAnnounced = announced && (entry?.subject ? fit(announced) > fit(entry.subject) : !entry);
  const subject = isAnnounced ? announced : entry?.subject;
  if (!subject) return undefined;

  const announcement = announcementOf(block);
  const [own, above] = [labelBefore(block, announcement, entry), labelAbove(block, entry, page)];
  // Under "Inputs", a remark such as "Give one of two modes:" does not change what the first list is.
  const yieldsToSection = !own?.isPlain && above?.isPlain && above.topic !== 'other' && opensSection(block);
  const label = yieldsToSection ? above : (own ?? above);
  const isDirect = label === own || opensSection(block);
  const isPartial =
    label?.isPartial === true ||
    blocksWithCaveat(page).has(block) ||
    hasChoice(subject, block.heading?.passage.text.replaceAll('`', '') ?? '');
  return { subject, entry: isAnnounced ? undefined : entry, label, isDirect, isPartial, announcement };
}
