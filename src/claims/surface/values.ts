// JSON and TOML, in the form in which the other readers hold values.
import { parseTree, type Node } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { isRecord } from '../../base/json.js';
import { LIMITS } from '../../base/limits.js';
import { escapeRegExp } from '../../base/wildcard.js';
import type { Passage, Token } from '../document/passage.js';
import type { Member, ObjectValue, Value } from '../values/model.js';

const member = (name: string, start: number, value: Value | undefined): Member => ({
  name,
  start,
  end: start + name.length,
  value,
  isOptional: false,
  isAlternative: false,
});

function fromJson({ type, offset: start, length, value, children = [] }: Node): Value {
  const common = { start, end: start + length, isPartial: false };
  if (type === 'array') return { type: 'list', items: children.map(fromJson), ...common };
  if (type !== 'object') return { type: 'literal', value, ...common };
  const members = children.map(({ children: [key, held] = [] }) =>
    member(key!.value, key!.offset + 1, held && fromJson(held)),
  );
  return { type: 'object', members, positionals: 0, ...common };
}

/** The parser goes on past a fault, but recurses, so brackets that nest past the limit are not given to it. */
export function nestsTooDeep(text: string): boolean {
  let depth = 0;
  return [...text.matchAll(/[[\]{}]/g)].some(
    ([bracket]) => (depth += '[{'.includes(bracket) ? 1 : -1) > LIMITS.jsonDepth,
  );
}

export function parseJsonObject(text: string): ObjectValue | undefined {
  const root = nestsTooDeep(text) ? undefined : parseTree(text);
  return root?.type === 'object' ? (fromJson(root) as ObjectValue) : undefined;
}

/** The parser gives no places, so each key and text is found again, in order. */
export function parseTomlValue(text: string): Value | undefined {
  let cursor = 0;
  const find = (written: string, quote = ''): number => {
    const pattern = new RegExp(`(?<=${quote || '^|[^\\w-]'})${escapeRegExp(written)}(?![\\w-])`, 'g');
    pattern.lastIndex = cursor;
    return (cursor = pattern.exec(text)?.index ?? cursor);
  };
  const convert = (value: unknown): Value => {
    const common = { start: cursor, end: cursor, isPartial: false };
    if (Array.isArray(value)) return { type: 'list', items: value.map(convert), ...common };
    if (typeof value === 'string')
      return { type: 'literal', value, start: find(value, `["']`), end: cursor + value.length };
    if (!isRecord(value)) return { type: 'words', ...common };
    const members = Object.entries(value).map(([name, held]) => member(name, find(name), convert(held)));
    return { type: 'object', members, positionals: 0, ...common };
  };
  try {
    return convert(parseToml(text));
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

/** A text, without its quotes. */
export function textToken(value: Value | undefined, passage: Passage): Token | undefined {
  if (value?.type !== 'literal' || typeof value.value !== 'string' || value.value === '') return undefined;
  const quote = /^\\?["']/.exec(passage.after(value.start, 2))?.[0].length ?? 0;
  return { text: value.value, span: passage.token(value.start + quote, value.end - quote).span };
}

export const itemsIn = (value: Value | undefined): Value[] => (value?.type === 'list' ? value.items : []);

export const keyToken = ({ name, start }: Member, passage: Passage): Token => {
  const at = /["']/.test(passage.after(start, 1)) ? start + 1 : start;
  return passage.token(at, at + name.length);
};
