import type { Block, Table } from '../document/model.js';
import type { Passage, Range } from '../document/passage.js';
import { bareToken, choicesAt, factsAt, requiredBy, typeAt, type Facts } from '../fields/describe.js';
import { fieldAt, leadingFields } from '../fields/inline.js';
import { listingClaim, settingOf } from '../fields/listing.js';
import type { FieldMention, FieldsClaim } from '../fields/model.js';
import { isAbsentOnPurpose, isStatusNote } from '../language/cues.js';
import { labelOf } from '../language/labels.js';
import type { Page, ReadContext } from '../page.js';

const COLUMNS = {
  name: /^(?:(?:input|output|response|return|request) )?(?:field|param(?:eter)?|arg(?:ument)?|input|output|name|key|property|option|参数名?|字段名?|名称|パラメータ名?|引数)s?(?: name)?$/,
  type: /^(?:(?:data |json )?type|类型|型)$/,
  required: /^(?:required|req|mandatory|(?:是否)?必[需填须]|必須|required ?\/ ?optional)$/,
  optional: /^optional$/,
  default: /^(?:default(?: value)?|默认值?|デフォルト値?)$/,
  choices: /^(?:(?:allowed|valid|possible|accepted) values|values|enum|choices)$/,
  notes: /^(?:descriptions?|notes?|details|meaning|purpose|说明|描述|説明)$/,
};

type Columns = Partial<Record<keyof typeof COLUMNS, number>>;

const whole = ({ text }: Passage): Range => ({ start: 0, end: text.length });

function columnsOf(header: Passage[]): Columns {
  const titles = header.map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[`?.:*]/g, '')
      .trim(),
  );
  const found = Object.entries(COLUMNS).map(
    ([role, pattern]) => [role, titles.findIndex((title) => pattern.test(title))] as const,
  );
  return Object.fromEntries(found.filter(([, column]) => column !== -1));
}

function answerOf({ text }: Passage): boolean | undefined {
  const word = text.replace(/[`*\s\uFE0F]/g, '').toLowerCase();
  if (/^(?:[✓✔✅☑]?(?:yes|y|true|是|はい)|[✓✔✅☑])$/u.test(word)) return true;
  return /^(?:[✗✘❌]?(?:no|n|false|否|いいえ)|[✗✘❌])$/u.test(word) ? false : undefined;
}

function factsOfRow(row: Passage[], columns: Columns): Facts {
  const cell = (role: keyof Columns): Passage | undefined => row[columns[role] ?? -1];
  const [type, required, optional, fallback, choices, notes] = [
    cell('type'),
    cell('required'),
    cell('optional'),
    cell('default'),
    cell('choices'),
    cell('notes'),
  ];
  const noted = notes ? factsAt(notes, whole(notes)) : {};
  const plainType = type && typeAt(type, whole(type));
  const typed = type && !/^`?\w+`?$/.test(type.text) ? factsAt(type, whole(type)) : {};
  const isOptional = optional && answerOf(optional);
  const listed = choices && choicesAt(choices, whole(choices));
  return {
    type: plainType ?? typed.type,
    required: required
      ? (answerOf(required) ?? requiredBy(required.text))
      : isOptional === undefined
        ? (typed.required ?? noted.required)
        : !isOptional,
    default:
      fallback && /^\s*(?:`[^`]+`|"[^"]*"|[\w.-]+)\s*$/.test(fallback.text)
        ? bareToken(fallback, whole(fallback))
        : noted.default,
    choices: (listed && { ...listed, areAnnounced: true }) ?? typed.choices ?? noted.choices,
  };
}

function fieldsOfRow(row: Passage[], columns: Columns): FieldMention[] {
  const cell = row[columns.name ?? 0];
  if (!cell) return [];
  const { fields, end } = leadingFields(cell);
  const isGroupTitle =
    !cell.text.includes('`') && row.length > 1 && row.every((other) => other === cell || other.text.trim() === '');
  if (isGroupTitle || isAbsentOnPurpose(cell, { start: 1, end }) || row.some(({ text }) => isStatusNote(text)))
    return [];
  const own = end < cell.text.length ? factsAt(cell, { start: end, end: cell.text.length }) : {};
  const facts = factsOfRow(row, columns);
  // "`a` / `b`" may be two spellings or two choices, of which only one is needed.
  const isSole = fields.length === 1;
  return fields.map((field) => ({
    ...(isSole ? facts : {}),
    ...field,
    type: field.type ?? own.type ?? (isSole || facts.type?.types.length === 1 ? facts.type : undefined),
    required: isSole ? (field.required ?? own.required ?? facts.required) : undefined,
  }));
}

/** Rows that go on after a paragraph have no header, so Markdown takes them for text. They are rows all the same. */
function resumedFields(table: Table, following: Block[]): FieldMention[] {
  return following.flatMap((block) => {
    if (block.type !== 'paragraph' || (block.heading?.heading !== table.heading && block.heading !== table.heading))
      return [];
    const rowStarts = block.passage.text.matchAll(/^\| *(?=`)/gm);
    return Array.from(rowStarts, ({ 0: bar, index }) => fieldAt(block.passage, index + bar.length)?.field ?? []).flat();
  });
}

/** A Field / Type / Required table, in any order of columns, under the entry of its pack. */
export function* readFieldTables(page: Page, context: ReadContext): Iterable<FieldsClaim> {
  let last: { claim: FieldsClaim; table: Table } | undefined;
  for (const block of page.present) {
    const resumed = last ? resumedFields(last.table, [block]) : [];
    if (resumed.length > 0) yield { ...last!.claim, fields: resumed, covers: 'some' };
    if (block.type !== 'table') continue;
    const [header = [], ...rows] = block.rows;
    const columns = columnsOf(header);
    const title = header[columns.name ?? 0];
    if (!title || (columns.name === undefined && (columns.type ?? columns.required ?? 0) === 0)) continue;
    const fields = rows
      .filter((row) => page.outline.scopeOf(block, row) === page.outline.scopeOf(block))
      .flatMap((row) => fieldsOfRow(row, columns));
    const setting = fields.length > 0 ? settingOf(block, fields, page, context) : undefined;
    if (!setting) continue;
    // "Parameter" or a Required column says what the table is, where nothing before it does.
    const ownLabel = labelOf(title.text) ?? (columns.required === undefined ? undefined : labelOf('inputs'));
    const isNested = setting.announcement.includes('`') && /:\s*$/.test(setting.announcement) && !setting.label;
    const isOwnSection = page.outline.scopeOf(block)?.block === (block.item ?? block.heading);
    const labelled = !setting.label && ownLabel ? { label: ownLabel, isDirect: isOwnSection && !isNested } : {};
    const claim = listingClaim(block, fields, title.token(0, title.text.length), { ...setting, ...labelled });
    if (!claim) continue;
    last = { claim, table: block };
    yield claim;
  }
}
