import type { Side } from '../../catalog/model.js';
import type { Block } from '../document/model.js';
import type { Token } from '../document/passage.js';
import { labelOf, type Label } from '../language/labels.js';
import { announcementOf, leadInOf } from '../language/lead-in.js';
import { lastSentence } from '../language/sentences.js';
import { typesNamedBy } from '../language/types.js';
import { mentionsIn } from '../names/mentions.js';
import { hasField, type Subject } from '../names/subjects.js';
import type { Entry } from '../outline/outline.js';
import type { Page, ReadContext } from '../page.js';
import type { FieldMention, FieldsClaim } from './model.js';

/** What a table, a list or an example may be about, and what its surroundings call it. */
export interface Setting {
  subject: Subject;
  /** Undefined where only the sentence before it names the subject. */
  entry?: Entry;
  label?: Label;
  /** Nothing stands between the label and the block that could be another list. */
  isDirect: boolean;
  /** The words just before it. */
  announcement: string;
}

/** The share of the fields that a side has. */
export function overlap(fields: readonly FieldMention[], subject: Subject, side: Side): number {
  const known = fields.filter(({ path }) =>
    hasField(subject[side], String(path[0] === side ? (path[1] ?? side) : path[0])),
  );
  return known.length / Math.max(1, fields.length);
}

/** The one pack that the sentence before a block names, as in "`kiln.fire` takes these inputs:". */
function announcedSubject(block: Block, { names }: ReadContext): Subject | undefined {
  const leadIn = leadInOf(block);
  if (!leadIn || leadIn.type === 'heading') return undefined;
  const { text } = leadIn.passage;
  const from = text.trimEnd().length - lastSentence(text).length;
  const named = mentionsIn(leadIn.passage, names).filter(
    ({ start, resolution }) => start >= from && resolution && resolution.spelling !== 'shorthand',
  );
  return new Set(named.map(({ resolution }) => resolution!.subject)).size === 1
    ? named[0]!.resolution!.subject
    : undefined;
}

function opensSection(block: Block): boolean {
  const { previous } = block;
  const paragraphs = [previous, previous?.previous, previous?.previous?.previous];
  return paragraphs.find((before) => before?.type !== 'paragraph')?.type === 'heading';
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
  const prefersAnnounced = announced && (entry?.subject ? fit(announced) > fit(entry.subject) : !entry);
  const subject = prefersAnnounced ? announced : entry?.subject;
  if (!subject) return undefined;

  const announcement = announcementOf(block);
  const leadIn = leadInOf(block);
  // The words of an entry describe its tool, and "Lists the results" is no label.
  const isEntry = leadIn !== undefined && leadIn === entry?.block;
  const labels =
    (leadIn?.type === 'heading' && !isEntry) ||
    /:\s*$/.test(announcement) ||
    (!isEntry && announcement.split(' ').length <= 3 && !announcement.endsWith('.'));
  const own = labels ? labelOf(announcement) : undefined;
  const { heading } = block;
  const isInside =
    heading !== undefined && heading !== entry?.block && page.outline.scopeOf(heading) === entry && !block.item;
  const inherited = isInside ? labelOf(heading.passage.text) : undefined;
  const isUnderLabel = inherited?.isPlain === true && inherited.topic !== 'other' && opensSection(block);
  const label = own?.isPlain || !isUnderLabel ? (own ?? inherited) : inherited;
  return {
    subject,
    entry: prefersAnnounced ? undefined : entry,
    label,
    isDirect: label === own || opensSection(block),
    announcement,
  };
}

/** What a whole list covers, by whether its label says "required", "optional" or neither. */
export function coverOf(required: boolean | undefined): FieldsClaim['covers'] {
  return required === undefined ? 'all' : required ? 'required' : 'optional';
}

const isAnnotated = ({ type, required }: FieldMention): boolean => type !== undefined || required !== undefined;

/** Decides whether a list gives inputs, outputs or something else: by its label, else by the names in it. */
function sideOf(
  fields: FieldMention[],
  { subject, label, isDirect }: Setting,
  followsEntry: boolean,
): Side | undefined {
  const annotated = fields.filter(isAnnotated).length * 2 > fields.length;
  if (label?.topic === 'input' || label?.topic === 'output') {
    const share = overlap(fields, subject, label.topic);
    // "The call returned:" may as well lead into some sample data.
    const isLoose =
      label.isAmbiguous || (label.topic === 'output' && share === 0 && !fields.every(({ isCode }) => isCode));
    return share >= 0.5 || (label.isPlain && isDirect && (annotated || !isLoose)) ? label.topic : undefined;
  }
  const share = overlap(fields, subject, 'input');
  if (label) return share > 0.5 && annotated ? 'input' : undefined;
  const isOfFittingSize = fields.every(({ isCode }) => isCode) && fields.length === subject.input.fields.length;
  if (share >= 0.5 || (followsEntry && (annotated || share > 0 || isOfFittingSize))) return 'input';
  return annotated && overlap(fields, subject, 'output') >= 0.5 ? 'output' : undefined;
}

/** The claim of a table or a list of fields; undefined where it is a look-alike. */
export function listingClaim(
  block: Block,
  fields: FieldMention[],
  anchor: Token,
  setting: Setting,
): FieldsClaim | undefined {
  const { subject, label, announcement } = setting;
  const followsEntry =
    !/:\s*$/.test(announcement) &&
    [block.item ?? block.heading, block.previous].includes(setting.entry?.block ?? block);
  const side = sideOf(fields, setting, followsEntry);
  if (!side) return undefined;
  const isLabelled = label?.topic === side && label.isPlain;
  const isList =
    isLabelled ||
    (followsEntry && (fields.some(isAnnotated) || (overlap(fields, subject, side) >= 0.5 && fields.length > 1)));
  const flag = isLabelled ? label.required : undefined;
  const hasChoice = /\b(?:either|one of|at least one|alternative)/i.test(announcement);
  return {
    kind: 'fields',
    subject,
    side,
    fields: fields.map((field) => ({
      ...field,
      required: hasChoice && field.required !== false ? undefined : (field.required ?? flag),
    })),
    form: 'description',
    covers: isList && !label?.isPartial ? coverOf(flag) : 'some',
    anchor,
    owner: setting.entry ?? block,
    isGuess: !isLabelled && !fields.some(isAnnotated) && overlap(fields, subject, side) === 0,
    isQuoted: block.quoted,
  };
}

/** In running text, code may as well be a type, a constant, an error code or the name of a tool. */
export function looksLikeField({ token: { text }, path }: FieldMention, { names, style }: ReadContext): boolean {
  if (
    /^(?:true|false|null|none|undefined|void)$|^(?:invalid|err|error|not)_|_(?:failed|error|denied)$/.test(text) ||
    typesNamedBy(text)
  )
    return false;
  return style.isSchemaTerm(String(path[0])) || (/^[a-z_]\w*$/.test(text) && !names.resolve(text));
}
