import type { Json } from '../../base/json.js';
import type { JsonSchema } from '../../catalog/model.js';
import { evaluate } from '../evaluate/expressions.js';
import { resolve } from '../evaluate/options.js';
import type { Class, Known, Struct, Unknown } from '../evaluate/values.js';
import type { MemberSyntax } from '../languages/syntax.js';
import { unescape } from '../languages/build.js';
import { defined, unknownSchema, type Property, type Reading } from './reading.js';

/**
 * The libraries that make a schema of a struct read its tags differently.
 * - `official`: jsonschema-go, as the official SDK uses it. A `jsonschema` tag is only ever a description.
 * - `mcp-go`: the same, with that SDK's reading of `key=value` tags.
 * - `invopop`: a field is required unless it is `omitempty`, or if a tag says so.
 * - `by tag`: invopop's, set to require only what a tag says.
 */
export type Generator = 'official' | 'mcp-go' | 'invopop' | 'by tag';

const isInvopop = (generator: Generator): boolean => generator === 'invopop' || generator === 'by tag';

/** The library that a project has, where the call does not tell. mcp-go used invopop's until it took up jsonschema-go. */
function generatorOf(type: Known): Generator {
  const [manifest] = type.kind === 'class' ? type.scope.unit.tree.above(type.syntax.at.source.file, 'go.mod') : [];
  const has = (library: string): boolean => Boolean(manifest?.text.includes(library));
  return has('google/jsonschema-go') && !has('invopop/jsonschema') ? 'mcp-go' : 'invopop';
}

const NUMERIC_KEYWORD = /^(minimum|maximum|minLength|maxLength|minItems|maxItems|multipleOf)$/;
const TEXT_KEYWORD = /^(description|title|format|pattern)$/;

function tagValue(tag: string | undefined, key: string): string | undefined {
  const quoted = new RegExp(`(?:^|\\s)${key}:"((?:[^"\\\\]|\\\\.)*)"`).exec(tag ?? '')?.[1];
  return quoted === undefined ? undefined : unescape(quoted);
}

/** The key that a field has in JSON, if it has one. */
export function jsonName({ name, tag }: MemberSyntax): string | undefined {
  const written = tagValue(tag, 'json');
  return written === '-' || !/^\p{Lu}/u.test(name) ? undefined : written?.split(',')[0] || name;
}

/** The key in JSON of a field of a struct, where the project declares its type and tags that field. */
export function taggedName({ type }: Struct, key: string): string | undefined {
  const field = type?.kind === 'class' ? type.syntax.members.find(({ name }) => name === key) : undefined;
  return tagValue(field?.tag, 'json')?.split(',')[0] || undefined;
}

function valueOfType(text: string, type: JsonSchema['type']): Json {
  if (type === 'boolean') return text === 'true';
  return (type === 'integer' || type === 'number') && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** A `jsonschema` tag is a list of `key=value` for some generators, and a description for others. */
function tagKeywords(tag: string | undefined, type: JsonSchema['type']): JsonSchema {
  const text = tagValue(tag, 'jsonschema') ?? '';
  const isList = /^(required(,|$)|\w+=)/.test(text);
  const prose =
    tagValue(tag, 'jsonschema_description') ?? tagValue(tag, 'description') ?? (isList ? undefined : text || undefined);
  const keywords = defined({ description: prose });
  for (const part of isList ? text.split(/(?<!\\),/) : []) {
    const [, key = '', value = ''] = /^(\w+)=(.*)$/s.exec(part.replaceAll('\\,', ',')) ?? [];
    if (key === 'enum' && type !== 'array') keywords.enum = [...(keywords.enum ?? []), valueOfType(value, type)];
    else if (key === 'default' && type !== 'array') keywords.default = valueOfType(value, type);
    else if (NUMERIC_KEYWORD.test(key)) keywords[key] = valueOfType(value, 'number');
    else if (TEXT_KEYWORD.test(key)) keywords[key] = value;
  }
  return keywords;
}

function isRequired({ tag }: MemberSyntax, generator: Generator): boolean {
  const isOmitted = /,omit(empty|zero)/.test(tagValue(tag, 'json') ?? '');
  if (!isInvopop(generator)) return !isOmitted;
  if (tagValue(tag, 'required') === 'false') return false;
  if (/(^|,)required(,|$)/.test(tagValue(tag, 'jsonschema') ?? '') || tagValue(tag, 'required') === 'true') return true;
  return generator === 'invopop' && !isOmitted;
}

function propertyOf(field: MemberSyntax, name: string, schema: JsonSchema, generator: Generator): Property {
  const keywords =
    generator === 'official'
      ? defined({ description: tagValue(field.tag, 'jsonschema') })
      : tagKeywords(field.tag, schema.type);
  return { name, schema: { ...schema, ...keywords }, isRequired: isRequired(field, generator), at: field.at };
}

function structSchema({ syntax, scope }: Class, reading: Reading, generator: Generator): JsonSchema {
  let isOpen = false;
  const own = new Set(syntax.members.flatMap((field) => (field.isEmbedded ? [] : [field.name, jsonName(field)])));
  const properties = syntax.members.flatMap((field): Property[] => {
    // jsonschema-go takes in the fields of an embedded struct whatever its tag says.
    const isFlattened =
      field.isEmbedded && (generator === 'official' || /^(,|$)/.test(tagValue(field.tag, 'json') ?? ''));
    const name = jsonName(field);
    const isSkipped = isInvopop(generator) && tagValue(field.tag, 'jsonschema') === '-';
    if (!field.type || (!name && !isFlattened) || isSkipped) return [];
    const type = resolve(evaluate(field.type, scope));
    const schema = readType(type, reading, generator);
    if (name && !isFlattened) return [propertyOf(field, name, schema, generator)];
    isOpen ||= Boolean(schema['x-incomplete']);
    const shadowed =
      type.kind === 'class' && !isInvopop(generator) ? type.syntax.members.filter((inner) => own.has(inner.name)) : [];
    return Object.entries(schema.properties ?? {})
      .filter(([key]) => !own.has(key) && !shadowed.some((inner) => jsonName(inner) === key))
      .map(([key, inner]) => ({ name: key, schema: inner, isRequired: schema.required?.includes(key) ?? false }));
  });
  return reading.object(properties, isOpen);
}

function builtInSchema({ name = '', args }: Unknown, reading: Reading, generator: Generator): JsonSchema {
  const element = resolve(args?.at(-1));
  // jsonschema-go makes a list of numbers of it, though JSON holds bytes as text.
  if (name === '[]' && element.kind === 'unknown' && element.name === 'byte' && isInvopop(generator))
    return { type: 'string' };
  if (name === '[]') return { type: 'array', items: readType(element, reading, generator) };
  if (name === 'map') return { type: 'object', additionalProperties: readType(element, reading, generator) };
  if (name === 'string' || name === 'Time') return { type: 'string' };
  if (name === 'bool') return { type: 'boolean' };
  if (/^(u?int\d*|byte|rune|Duration)$/.test(name)) return { type: 'integer' };
  if (/^float\d+$/.test(name)) return { type: 'number' };
  return name === 'any' || name === 'RawMessage' ? {} : unknownSchema();
}

function readType(type: Known, reading: Reading, generator: Generator): JsonSchema {
  return reading.visit(type, unknownSchema(), () => goSchema(type, reading, generator));
}

export function goSchema(type: Known, reading: Reading, generator = generatorOf(type)): JsonSchema {
  if (type.kind === 'unknown') return builtInSchema(type, reading, generator);
  if (type.kind !== 'class') return unknownSchema();
  const { syntax, scope } = type;
  if (!syntax.underlying) return structSchema(type, reading, generator);
  return readType(resolve(evaluate(syntax.underlying, scope)), reading, generator);
}
