import type { Json } from '../../base/json.js';
import type { JsonSchema } from '../../catalog/model.js';
import { evaluate } from '../evaluate/expressions.js';
import { resolve } from '../evaluate/options.js';
import type { Class, Known, Struct, Unknown } from '../evaluate/values.js';
import type { MemberSyntax } from '../languages/syntax.js';
import { unescape } from '../languages/build.js';
import { defined, unknownSchema, type Property, type Reading } from './reading.js';

/** By default a field is required unless it is `omitempty`. Some generators require only what a tag says. */
export type Requirement = 'unless omitempty' | 'by tag';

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

function isRequired({ tag }: MemberSyntax, requirement: Requirement): boolean {
  if (tagValue(tag, 'required') === 'false') return false;
  if (/(^|,)required(,|$)/.test(tagValue(tag, 'jsonschema') ?? '') || tagValue(tag, 'required') === 'true') return true;
  return requirement === 'unless omitempty' && !/,omit(empty|zero)/.test(tagValue(tag, 'json') ?? '');
}

function structSchema({ syntax, scope }: Class, reading: Reading, requirement: Requirement): JsonSchema {
  let isOpen = false;
  const properties = syntax.members.flatMap((field): Property[] => {
    const isFlattened = field.isEmbedded && /^(,|$)/.test(tagValue(field.tag, 'json') ?? '');
    const name = jsonName(field);
    if (!field.type || (!name && !isFlattened) || tagValue(field.tag, 'jsonschema') === '-') return [];
    const schema = readType(resolve(evaluate(field.type, scope)), reading, requirement);
    if (name && !isFlattened) {
      return [
        {
          name,
          schema: { ...schema, ...tagKeywords(field.tag, schema.type) },
          isRequired: isRequired(field, requirement),
          at: field.at,
        },
      ];
    }
    isOpen ||= Boolean(schema['x-incomplete']);
    return Object.entries(schema.properties ?? {}).map(([inner, innerSchema]) => ({
      name: inner,
      schema: innerSchema,
      isRequired: schema.required?.includes(inner) ?? false,
    }));
  });
  return reading.object(properties, isOpen);
}

function builtInSchema({ name = '', args }: Unknown, reading: Reading, requirement: Requirement): JsonSchema {
  const element = resolve(args?.at(-1));
  if (name === '[]' && element.kind === 'unknown' && element.name === 'byte') return { type: 'string' };
  if (name === '[]') return { type: 'array', items: readType(element, reading, requirement) };
  if (name === 'map') return { type: 'object', additionalProperties: readType(element, reading, requirement) };
  if (name === 'string' || name === 'Time') return { type: 'string' };
  if (name === 'bool') return { type: 'boolean' };
  if (/^(u?int\d*|byte|rune|Duration)$/.test(name)) return { type: 'integer' };
  if (/^float\d+$/.test(name)) return { type: 'number' };
  return name === 'any' || name === 'RawMessage' ? {} : unknownSchema();
}

function readType(type: Known, reading: Reading, requirement: Requirement): JsonSchema {
  return reading.visit(type, unknownSchema(), () => goSchema(type, reading, requirement));
}

export function goSchema(type: Known, reading: Reading, requirement: Requirement = 'unless omitempty'): JsonSchema {
  if (type.kind === 'unknown') return builtInSchema(type, reading, requirement);
  if (type.kind !== 'class') return unknownSchema();
  const { syntax, scope } = type;
  if (!syntax.underlying) return structSchema(type, reading, requirement);
  return readType(resolve(evaluate(syntax.underlying, scope)), reading, requirement);
}
