import type { Side } from '../../catalog/model.js';
import type { Block } from '../document/model.js';
import type { Token } from '../document/passage.js';
import { coverOf, fieldsClaim, type FieldMention, type FieldsClaim } from './model.js';
import { overlap, type Setting } from './setting.js';

const isAnnotated = ({ type, required }: FieldMention): boolean => type !== undefined || required !== undefined;
const mostlyAnnotated = (fields: FieldMention[]): boolean => fields.filter(isAnnotated).length * 2 > fields.length;
const allInCode = (fields: FieldMention[]): boolean => fields.every(({ isCode }) => isCode);

/** It stands right in its entry, and no sentence announces it as something else. */
function followsEntry(block: Block, { entry, announcement }: Setting): boolean {
  const holders = [block.item ?? block.heading, block.previous];
  return entry?.block !== undefined && holders.includes(entry.block) && !/:\s*$/.test(announcement);
}

function bearsOutLabel(fields: FieldMention[], side: Side, { subject, label, isDirect }: Setting): boolean {
  const share = overlap(fields, subject, side);
  if (share >= 0.5) return true;
  // "The call returned:" may as well lead into some sample data.
  const isLoose = label!.isAmbiguous || (side === 'output' && share === 0 && !allInCode(fields));
  return label!.isPlain && isDirect && (mostlyAnnotated(fields) || !isLoose);
}

/** Decides whether a list gives inputs, outputs or something else: by its label, else by the names in it. */
function sideOf(block: Block, fields: FieldMention[], setting: Setting): Side | undefined {
  const { subject, label } = setting;
  if (label?.topic === 'input' || label?.topic === 'output') {
    return bearsOutLabel(fields, label.topic, setting) ? label.topic : undefined;
  }
  const [share, annotated] = [overlap(fields, subject, 'input'), mostlyAnnotated(fields)];
  if (label) return share > 0.5 && annotated ? 'input' : undefined;
  const hasFittingSize = allInCode(fields) && fields.length === subject.input.fields.length;
  if (share >= 0.5 || (followsEntry(block, setting) && (annotated || share > 0 || hasFittingSize))) return 'input';
  return annotated && overlap(fields, subject, 'output') >= 0.5 ? 'output' : undefined;
}

/** The claim of a table or a list of fields; undefined where it is a look-alike. */
export function listingClaim(
  block: Block,
  fields: FieldMention[],
  anchor: Token,
  setting: Setting,
): FieldsClaim | undefined {
  const side = sideOf(block, fields, setting);
  if (!side) return undefined;
  const { subject, label, entry, announcement } = setting;
  const share = overlap(fields, subject, side);
  const isLabelled = label?.topic === side && label.isPlain;
  const hasNotes = fields.some(isAnnotated);
  // With no label, a lone bullet is more often a remark on one field than a list of all.
  const isList = isLabelled || (followsEntry(block, setting) && (hasNotes || (share >= 0.5 && fields.length > 1)));
  const required = isLabelled ? label.required : undefined;
  const hasChoice = /\b(?:either|one of|at least one|alternative)/i.test(announcement);
  return fieldsClaim(subject, side, withRequired(fields, required, hasChoice), {
    covers: isList && !setting.isPartial ? coverOf(required) : 'some',
    anchor,
    owner: entry ?? block,
    isGuess: !isLabelled && !hasNotes && share === 0,
  });
}

/** Hands a label's "required" or "optional" down to its fields. Among alternatives, "required" makes no claim. */
export function withRequired(fields: FieldMention[], byLabel: boolean | undefined, hasChoice: boolean): FieldMention[] {
  return fields.map((field) => {
    const required = field.required ?? byLabel;
    return { ...field, required: hasChoice && required ? undefined : required };
  });
}
