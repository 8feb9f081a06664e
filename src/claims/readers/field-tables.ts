import { matchesOf } from '../../base/matches.js';
import type { Block, Table } from '../document/model.js';
import type { Passage } from '../document/passage.js';
import { bareToken, choicesAt, factsAt, requiredBy, typeAt, type Facts } from '../fields/describe.js';
import { fieldAt, leadingFields, withFacts } from '../fields/inline.js';
import { listingClaim } from '../fields/listing.js';
import type { FieldMention, FieldsClaim } from '../fields/model.js';
import { hasSubject, settingOf, type Setting } from '../fields/setting.js';
import { labelOf } from '../language/labels.js';
import { anyOf, phrase } from '../language/patterns.js';
import type { Page, ReadContext } from '../page.js';

const FIELD = anyOf('field, param(?:eter)?, arg(?:ument)?, input, output, name, key, property, option');
const COLUMNS = {
  name: phrase`^(?:(?:(?:input|output|response|return|request) )?${FIELD}s?(?: name)?|参数名?|字段名?|名称|パラメータ名?|引数)$`,
  type: /^(?:(?:data |json )?type|类型|型)$/i,
  required: /^(?:required|req|mandatory|(?:是否)?必[需填须]|必須|required ?\/ ?optional)$/i,
  optional: /^optional$/i,
  default: /^(?:default(?: value)?|默认值?|デフォルト値?)$/i,
  choices: /^(?:(?:allowed|valid|possible|accepted) values|values|enum|choices)$/i,
  notes: /^(?:descriptions?|notes?|details|meaning|purpose|说明|描述|説明)$/i,
};

type Role = keyof typeof COLUMNS;
type ByRole<T> = Partial<Record<Role, T>>;

const ROLES = Object.keys(COLUMNS) as Role[];

const ELLIPSIS = /^[\s`(]*(?:\.\.\.|…|etc\b)/;
const ONE_WORD = /^\s*`?\w+`?\s*$/;
const ONE_VALUE = /^\s*(?:`[^`]+`|"[^"]*"|[\w.-]+)\s*$/;

/** With no title that says "field", a later Type or Required column shows that the first holds fields. */
function columnsOf(header: Passage[]): ByRole<number> {
  const titles = header.map(({ text }) => text.replace(/[`?.:*]/g, '').trim());
  const columns: ByRole<number> = {};
  for (const role of ROLES) {
    const column = titles.findIndex((title) => COLUMNS[role].test(title));
    if (column !== -1) columns[role] = column;
  }
  if ((columns.type ?? columns.required ?? 0) > 0) columns.name ??= 0;
  return columns;
}

function answerOf({ text }: Passage): boolean | undefined {
  const word = text.replace(/[`*\s\uFE0F]/g, '').toLowerCase();
  if (/^(?:[✓✔✅☑]?(?:yes|y|true|是|はい)|[✓✔✅☑])$/.test(word)) return true;
  return /^(?:[✗✘❌]?(?:no|n|false|否|いいえ)|[✗✘❌])$/.test(word) ? false : undefined;
}

/** A column of its own has the last word, even where it says "sometimes". */
function isRequired({ required, optional }: ByRole<Passage>, elsewhere: boolean | undefined): boolean | undefined {
  if (required) return answerOf(required) ?? requiredBy(required.text);
  const isOptional = optional && answerOf(optional);
  return isOptional === undefined ? elsewhere : !isOptional;
}

function factsOfCells(cells: ByRole<Passage>): Facts {
  const { type, default: fallback, choices, notes } = cells;
  const noted = notes ? factsAt(notes, notes.range) : {};
  const typed = type && !ONE_WORD.test(type.text) ? factsAt(type, type.range) : {};
  const listed = choices && choicesAt(choices, choices.range);
  return {
    type: (type && typeAt(type, type.range)) ?? typed.type,
    required: isRequired(cells, typed.required ?? noted.required),
    default: fallback && ONE_VALUE.test(fallback.text) ? bareToken(fallback, fallback.range) : noted.default,
    choices: listed ? { tokens: listed.tokens, areAnnounced: true } : (typed.choices ?? noted.choices),
  };
}

function fieldsOfRow(row: Passage[], columns: ByRole<number>): FieldMention[] {
  const cells: ByRole<Passage> = {};
  for (const role of ROLES) cells[role] = row[columns[role] ?? row.length];
  const { name } = cells;
  if (!name) return [];
  const isGroupTitle =
    row.length > 1 && !name.text.includes('`') && row.every((cell) => cell === name || !cell.text.trim());
  if (isGroupTitle) return [];
  const { fields, end } = leadingFields(name);
  const beside = end < name.text.length ? factsAt(name, { start: end, end: name.text.length }) : {};
  const facts = factsOfCells(cells);
  return withFacts(fields, { ...facts, type: beside.type ?? facts.type, required: beside.required ?? facts.required });
}

/** Where nothing before it does, "Parameter" or a Required column says what the table is. */
function labelledByHeader(table: Table, title: Passage, columns: ByRole<number>, setting: Setting): Setting {
  const label = labelOf(title.text) ?? (columns.required === undefined ? undefined : labelOf('inputs'));
  if (setting.label || !label) return setting;
  // "Each of `trays` has:" announces the fields of a field.
  const isNested = /`[^]*:\s*$/.test(setting.announcement);
  return { ...setting, label, isDirect: setting.entry?.block === (table.item ?? table.heading) && !isNested };
}

function readTable(table: Table, page: Page, context: ReadContext): FieldsClaim | undefined {
  if (!hasSubject(table, page, context)) return undefined;
  const [header = [], ...rows] = table.rows;
  const columns = columnsOf(header);
  const title = header[columns.name ?? -1];
  if (!title) return undefined;
  const scope = page.outline.scopeOf(table);
  const fields = rows
    .filter((row) => page.outline.scopeOf(table, row) === scope)
    .flatMap((row) => fieldsOfRow(row, columns));
  const setting = fields.length > 0 ? settingOf(table, fields, page, context) : undefined;
  const anchor = title.token(0, title.text.length);
  const claim = setting && listingClaim(table, fields, anchor, labelledByHeader(table, title, columns, setting));
  return claim && rows.some((row) => ELLIPSIS.test(row[columns.name!]?.text ?? ''))
    ? { ...claim, covers: 'some' }
    : claim;
}

/** Rows that go on after a paragraph have no header, so Markdown takes them for text. They are rows all the same. */
function resumedFields(block: Block, table: Table): FieldMention[] {
  if (block.type !== 'paragraph' || ![block.heading, block.heading?.heading].includes(table.heading)) return [];
  const { passage } = block;
  return matchesOf(/^\| *(?=`|([a-z_]\w*) *\|)/gm, passage.text).flatMap(({ 0: bar, 1: bare, index }) => {
    const start = index + bar.length;
    return bare
      ? { token: passage.token(start, start + bare.length), path: [bare] }
      : (fieldAt(passage, start)?.field ?? []);
  });
}

/** A Field / Type / Required table, in any order of columns, under the entry of its pack. */
export function* readFieldTables(page: Page, context: ReadContext): Iterable<FieldsClaim> {
  let last: { claim: FieldsClaim; table: Table } | undefined;
  for (const block of page.present) {
    if (block.type === 'table') {
      const claim = readTable(block, page, context);
      if (!claim) continue;
      last = { claim, table: block };
      yield claim;
    } else if (last) {
      const fields = resumedFields(block, last.table);
      if (fields.length > 0) yield { ...last.claim, fields, covers: 'some' };
    }
  }
}
