import type { Side } from '../../catalog/model.js';
import type { Passage } from '../document/passage.js';
import { factsAt } from '../fields/describe.js';
import { declaredFields } from '../fields/from-value.js';
import { fieldAt, fieldRunAt } from '../fields/inline.js';
import { coverOf, looksLikeField, overlap } from '../fields/listing.js';
import type { FieldMention, FieldsClaim } from '../fields/model.js';
import { labelOf, type Label } from '../language/labels.js';
import { afterBracket } from '../language/sentences.js';
import type { Subject } from '../names/subjects.js';
import type { Entry } from '../outline/outline.js';
import type { Page, ReadContext, Spot } from '../page.js';
import { parseBrackets } from '../values/parse.js';

/** "Inputs:", "**Returns**" at the start of a line, or "(required:" anywhere. */
const INLINE_LABEL =
  /(?<=^|[\n(;,]\s?|[.—–-] )((?:(?:required|optional|key|main|input|output) )?(?:inputs?|outputs?|params?|parameters?|args|arguments?|returns?|required|optional|fields)|参数|输入|返回|必需|必填|需要|可选)(?: ?:\s*| [—–-] | (?=`))/gi;
const TEMPLATE_VARIABLE = /\(input (?=`)/g;

interface Run {
  fields: FieldMention[];
  isPartial: boolean;
  /** It says "or", so that a required field may be one of several. */
  hasChoice?: boolean;
}

/** Braces in one code span, or a run of names. */
function fieldsFrom(passage: Passage, start: number, mayBeBare: boolean): Run {
  const { text } = passage;
  const braces = /^\s*`?(?=\{(?!\{))/.exec(text.slice(start, start + 8));
  if (braces) {
    const object = parseBrackets(text, start + braces[0].length);
    return object.type === 'object'
      ? { fields: declaredFields(passage, object, 'braces'), isPartial: object.isPartial }
      : { fields: [], isPartial: true };
  }
  const bracket = text.indexOf(')', start);
  const isBare =
    mayBeBare &&
    !text
      .slice(start, start + 200)
      .split(')')[0]!
      .includes('`');
  const isInBrackets = isBare && bracket !== -1 && !text.slice(start, bracket).includes('(');
  const { fields, end } = fieldRunAt(passage, { start, end: isInBrackets ? bracket : text.length }, isBare);
  const rest = text.slice(end, isInBrackets ? bracket : end + 40);
  const isClosed = /^\s*(?:$|[.)\n]|[;,]? *(?:optional|可选)\w* ?\w*:)/i.test(rest) && !/^\s*\.\.\./.test(rest);
  // A lone bare word may as well be "None" or "string"; prose that runs on is no list of names.
  const isNames =
    !isBare ||
    (isClosed &&
      fields.every(({ token }) =>
        /^(?!(?:none|no|yes|nothing|string|object|true|false|same|n)$)[a-z_]/.test(token.text),
      ));
  return { fields: isNames ? fields : [], isPartial: !isClosed, hasChoice: /\bor\b/.test(text.slice(start, end)) };
}

function claimOf(
  { block }: Spot,
  subject: Subject,
  label: Label,
  { fields, isPartial, hasChoice }: Run,
  owner: object,
): FieldsClaim {
  const side = label.topic as Side;
  const isSelection = isPartial || label.isPartial || side === 'output';
  return {
    kind: 'fields',
    subject,
    side,
    fields: fields.map((field) => ({
      ...field,
      required: field.required ?? (hasChoice && label.required ? undefined : label.required),
    })),
    form: 'description',
    covers: isSelection ? 'some' : coverOf(label.required),
    anchor: fields[0]!.token,
    owner,
    isGuess: false,
    isQuoted: block.quoted,
  };
}

const namesASide = (label: Label | undefined): label is Label =>
  label?.isPlain === true && (label.topic === 'input' || label.topic === 'output');

/** The label of a cell: its column's title, or the first cell of its row in a table of two columns. */
function cellLabel({ passage, row, header }: Spot, entry: Entry): Label | undefined {
  if (!row || passage === header) return undefined;
  const title = entry.row ? header : passage === row[1] ? row[0] : undefined;
  const label = labelOf(title?.text ?? '');
  return namesASide(label) ? label : undefined;
}

/** "`{{HEAT}}`: how hot (input `heat`, required)". */
function templateVariables({ passage }: Spot): FieldMention[] {
  if (!passage.text.includes('(input ')) return [];
  return Array.from(passage.text.matchAll(TEMPLATE_VARIABLE)).flatMap(({ 0: opening, index }) => {
    const written = fieldAt(passage, index + opening.length);
    const close = afterBracket(passage.text, index);
    return written && close
      ? [{ ...factsAt(passage, { start: index, end: close }), choices: undefined, ...written.field }]
      : [];
  });
}

/** "`get_pot` (`id`, `depth`)" has no label, so the names themselves must show that they are inputs. */
function* readAfterEntryName(spot: Spot, entry: Entry): Iterable<FieldsClaim> {
  const [name] = entry.names;
  if (!name || entry.passage !== spot.passage || !spot.passage.text.startsWith('` (`', name.end)) return;
  const run = fieldsFrom(spot.passage, name.end + 3, false);
  if (overlap(run.fields, entry.subject!, 'input') >= 0.5)
    yield claimOf(spot, entry.subject!, labelOf('input')!, { ...run, isPartial: true }, entry);
}

/** Fields that a label ties to the pack of their entry: an arguments column, "Input: `id` (string)", or braces. */
export function* readLabelledFields({ spots, outline }: Page, context: ReadContext): Iterable<FieldsClaim> {
  for (const spot of spots) {
    const { block, passage, row } = spot;
    const entry = outline.scopeOf(block, row);
    if (!entry?.subject || block.type === 'code' || block.type === 'heading') continue;
    const { subject } = entry;
    const isOwnRow = entry.row !== undefined || row?.length === 2;
    const ofCell = isOwnRow ? cellLabel(spot, entry) : undefined;
    const cell = ofCell && fieldsFrom(passage, 0, ofCell.topic === 'input');
    if (cell && cell.fields.length > 0) yield claimOf(spot, subject, ofCell, cell, entry);

    yield* readAfterEntryName(spot, entry);
    const variables = templateVariables(spot);
    if (variables.length > 0)
      yield claimOf(spot, subject, labelOf('input')!, { fields: variables, isPartial: true }, entry);
    // Inside a field's own description, "Optional: `a`" speaks of its values.
    if (
      (row && !isOwnRow) ||
      (entry.passage !== passage && /^`/.test(passage.text) && !ofCell && variables.length === 0)
    )
      continue;
    if (passage.text.search(INLINE_LABEL) === -1) continue;
    for (const { 0: whole, 1: words, index } of passage.text.matchAll(INLINE_LABEL)) {
      const label = labelOf(words!);
      if (!namesASide(label) || (!whole.includes(':') && (label.topic === 'input' || row))) continue;
      const run = fieldsFrom(passage, index + whole.length, label.topic === 'input');
      const isGuess = !whole.includes(':');
      const fields =
        isGuess || label.topic === 'output' ? run.fields.filter((field) => looksLikeField(field, context)) : run.fields;
      if (fields.length > 0) yield { ...claimOf(spot, subject, label, { ...run, fields }, entry), isGuess };
    }
  }
}
