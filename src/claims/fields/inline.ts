import type { Passage, Range } from '../document/passage.js';
import { isAbsentOnPurpose } from '../language/cues.js';
import { afterBracket } from '../language/sentences.js';
import { parseBareMembers } from '../values/parse.js';
import { factsAt } from './describe.js';
import { exampleFields, pathOf } from './from-value.js';
import type { FieldMention } from './model.js';

/** A field at the start of some text, and where its markup ends. */
export interface Written {
  field: FieldMention;
  end: number;
}

const PATH = String.raw`[A-Za-z_$][\w$]*(?:(?:\[\])?[.-]\w+)*`;
const IN_CODE = new RegExp(
  String.raw`\x60(${PATH})(?:\[\])?([?*]?)(\s*(?::(?!//)|=)[^\x60]*| \([^\x60]*)?\x60(\?|\*(?!\*))?`,
  'y',
);
const BARE = new RegExp(String.raw`(${PATH})(?:\[\])?([?*]?)(?=[ \t]*(?:$|[\n():,;/、—–[]|- ))`, 'y');
const BOLD = new RegExp(String.raw`(${PATH})(?:\[\])?([?*]?)`, 'y');

/** Reads `name`, `name?`, `name: value` or `name: type`; a word with no markup only where `mayBeBare`. */
export function fieldAt(passage: Passage, index: number, mayBeBare = false): Written | undefined {
  const isCode = passage.text[index] === '`';
  if (!isCode && !mayBeBare) return undefined;
  const strong = isCode ? undefined : passage.markAt(index, 'strong');
  const pattern = isCode
    ? IN_CODE
    : strong && !passage.text.slice(index, strong.end).trim().includes(' ')
      ? BOLD
      : BARE;
  pattern.lastIndex = index;
  const [whole, name, mark, rest, outerMark] = pattern.exec(passage.text) ?? [];
  if (whole === undefined || name === undefined) return undefined;
  const start = index + (isCode ? 1 : 0);
  const end = index + whole.length;
  const codeEnd = end - 1 - (outerMark?.length ?? 0);
  const [valued] =
    rest && !rest.startsWith(' (') ? exampleFields(passage, parseBareMembers(passage.text, start, codeEnd)) : [];
  const noted = rest?.startsWith(' (') ? factsAt(passage, { start: start + name.length, end: codeEnd }) : {};
  const field = { ...valued, ...noted, token: passage.token(start, start + name.length), path: pathOf(name), isCode };
  if (mark === '?' || outerMark === '?') field.required = false;
  return { field, end };
}

/** What may stand between two fields of a run. */
const GLUE = /(?:[\s,;+/&|•·、]|\b(?:and|or|plus|optional(?:ly)?|required|an?|the)\b)*/iy;
/** A field further on, after a description: it opens a line, or has a note of its own. */
const NEXT_FIELD =
  /(?<=(?:\n|•)[\s•*-]*)`|(?<=[,;.] )`(?=[^`]+` \((?:required|optional|string|number|integer|boolean|array|object))/gi;

function skip(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return index + (pattern.exec(text)?.[0].length ?? 0);
}

function afterNotes(text: string, index: number): number {
  const open = skip(/\s*/y, text, index);
  return (text[open] === '(' && afterBracket(text, open)) || index;
}

function nextDescribedField(text: string, index: number): number {
  NEXT_FIELD.lastIndex = index;
  return NEXT_FIELD.exec(text)?.index ?? text.length;
}

/** A run of fields, such as "`a` (string) + optional `b`", and where it ends. */
export function fieldRunAt(
  passage: Passage,
  { start, end }: Range,
  mayBeBare = false,
): { fields: FieldMention[]; end: number } {
  const text = passage.text.slice(0, end);
  const fields: FieldMention[] = [];
  let [glueStart, runEnd] = [start, start];
  for (let index = skip(GLUE, text, start); index < end;) {
    const written = fieldAt(passage, index, mayBeBare);
    if (!written) break;
    const notesEnd = afterNotes(text, written.end);
    const isDescribed = /^\s*(?::|[—–-] )/.test(text.slice(notesEnd, notesEnd + 4));
    runEnd = isDescribed ? nextDescribedField(text, notesEnd) : notesEnd;
    const { field } = written;
    const facts = factsAt(passage, { start: written.end, end: runEnd });
    const isOptional = /\boptional/i.test(text.slice(glueStart, index));
    if (!isAbsentOnPurpose(passage, { start: index + 1, end: written.end })) {
      fields.push({
        ...facts,
        ...field,
        type: field.type ?? facts.type,
        required: field.required ?? (isOptional ? false : facts.required),
      });
    }
    glueStart = runEnd;
    index = skip(GLUE, text, runEnd);
    // "(required: a, b; optional: c)" goes on under another label.
    if (text[index] === ':') break;
  }
  return { fields, end: runEnd };
}

/** The names that open an item or a cell: one, or several that share a description, as in "`min` / `max`". */
export function leadingFields(passage: Passage): { fields: FieldMention[]; end: number } {
  const { text } = passage;
  const fields: FieldMention[] = [];
  let end = 0;
  for (let written = fieldAt(passage, skip(/[\s•↳└├─→-]*/y, text, 0), true); written;) {
    fields.push(completeSuffix(written.field, fields[0]));
    end = written.end;
    const next = skip(/\s*(?:[,/+|&\n]|,? ?or |,? ?and )\s*/y, text, end);
    // After "`report.size`", the names that follow may be inside `report` too.
    written = next > end && written.field.path.length === 1 ? fieldAt(passage, next, text[0] !== '`') : undefined;
  }
  return { fields, end };
}

/** In "`size_min` / `_max`" the second name is short for `size_max`. */
function completeSuffix(field: FieldMention, first: FieldMention | undefined): FieldMention {
  const stem = /^(.+)_[^_]+$/.exec(first?.token.text ?? '')?.[1];
  return stem && /^_[^_]+$/.test(field.token.text) ? { ...field, path: pathOf(stem + field.token.text) } : field;
}
