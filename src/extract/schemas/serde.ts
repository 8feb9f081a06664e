// Rust's types as schemars describes them, which follows serde's attributes.
import { capitalized } from '../../base/words.js';
import type { JsonSchema } from '../../catalog/model.js';
import type { Attributes } from '../attributes/attributes.js';
import { invoke } from '../evaluate/calls.js';
import { evaluate } from '../evaluate/expressions.js';
import { member } from '../evaluate/members.js';
import { resolve, textOf } from '../evaluate/options.js';
import { constant, nameOfType, UNKNOWN, type Class, type Value } from '../evaluate/values.js';
import { lowerPath } from '../languages/rust/paths.js';
import { textAt } from '../languages/syntax.js';
import { readSchema } from './index.js';
import { unknownSchema, type Reading } from './reading.js';
import { attributesOf, declaredSchema, isNullable, typeSchema, type Serializer, type Slot } from './typed.js';

/** schemars takes its own attribute before serde's. */
const setting = (attributes: Attributes, key: string): Value | undefined =>
  attributes.value('schemars', key) ?? attributes.value('serde', key);

/** A setting that may differ by direction, as in `rename(deserialize = "a")`. Inputs are deserialized. */
function textSetting(attributes: Attributes, key: string): string | undefined {
  const known = resolve(setting(attributes, key));
  return textOf(known.kind === 'struct' ? known.fields.get('deserialize')?.value : known);
}

function inCase(name: string, style: string | undefined, words: string[]): string {
  if (style === 'lowercase' || style === 'UPPERCASE')
    return style === 'lowercase' ? name.toLowerCase() : name.toUpperCase();
  if (style === 'camelCase' || style === 'PascalCase') {
    const pascal = words.map(capitalized).join('');
    return style === 'camelCase' ? pascal.charAt(0).toLowerCase() + pascal.slice(1) : pascal;
  }
  const joined = words.join(style?.includes('-') ? '-' : '_');
  return style === undefined ? name : style.startsWith('SCREAMING') ? joined.toUpperCase() : joined.toLowerCase();
}

/** The function that an attribute names in a text, such as `"limits::page_size"`. */
const functionAt = (path: string, { scope, syntax }: Class): Value =>
  evaluate(lowerPath(path.split('::'), syntax.at), scope);

const resultOf = (maker: Value | undefined, { scope, syntax }: Class): Value =>
  invoke(maker ?? UNKNOWN, { args: [], scope, at: syntax.at });

function defaultOf({ name, type, attributes }: Slot, owner: Class): Value | undefined {
  const { scope } = owner;
  const own = setting(attributes, 'default');
  if (textOf(own)) return resultOf(functionAt(textOf(own)!, owner), owner);
  if (!own)
    return (
      setting(attributesOf(owner), 'default') && member(resultOf(member(owner, 'default', scope), owner), name, scope)
    );
  return nameOfType(type) === 'bool'
    ? constant(false)
    : /^[iuf](\d|size)/.test(nameOfType(type))
      ? constant(0)
      : undefined;
}

export const schemars: Serializer = {
  statesNull: true,
  derives: (type) =>
    type.all('derive').some(({ at }) => textAt(at).includes('JsonSchema')) &&
    !['from', 'try_from', 'transparent', 'with', 'schema_with'].some((key) => setting(type, key)),

  field(slot, owner, reading) {
    const { name, type, attributes } = slot;
    const has = (...keys: string[]): boolean => keys.some((key) => setting(attributes, key));
    if (has('skip', reading.side === 'input' ? 'skip_deserializing' : 'skip_serializing')) return 'absent';
    if (has('flatten')) return 'flattened';
    const container = attributesOf(owner);
    const hasDefault = has('default') || setting(container, 'default') !== undefined;
    const limit = (group: string, end: string): unknown =>
      reading.json(
        member(attributes.value('schemars', group) ?? attributes.value('validate', group) ?? UNKNOWN, end, owner.scope),
      );
    const [stated, maker] = ['with', 'schema_with'].map((key) => attributes.text('schemars', key));
    return {
      name: textSetting(attributes, 'rename') ?? inCase(name, textSetting(container, 'rename_all'), name.split('_')),
      isRequired:
        !hasDefault && (has('required', 'schema_with') || !(stated ? stated.startsWith('Option<') : isNullable(type))),
      type: has('with') ? { kind: 'unknown', name: stated?.replace(/^Option<(\w+)>$/, '$1') } : type,
      schema: maker ? readSchema(resultOf(functionAt(maker, owner), owner), reading) : undefined,
      keywords: {
        description: attributes.text('schemars', 'description') ?? attributes.doc,
        default: reading.json(defaultOf(slot, owner)) ?? undefined,
        minimum: limit('range', 'min'),
        maximum: limit('range', 'max'),
      },
    };
  },

  variant({ name, attributes }, owner) {
    if (attributes.has('payload') || setting(owner, 'tag') || setting(owner, 'untagged')) return undefined;
    return textSetting(attributes, 'rename') ?? inCase(name, textSetting(owner, 'rename_all'), name.split(/(?=[A-Z])/));
  },

  union(variants, owner, reading) {
    if (setting(owner, 'tag')) return { type: 'object', ...unknownSchema() };
    return setting(owner, 'untagged')
      ? { anyOf: variants.map(({ type }) => typeSchema(type, schemars, reading)) }
      : unknownSchema();
  },
};

export const serdeSchema = (type: Class, reading: Reading): JsonSchema => declaredSchema(type, schemars, reading);
