// Schemas written as data: JSON Schema in any language's literals, or a map of field names to schemas.
import type { JsonSchema } from '../../catalog/model.js';
import { decodeJson } from '../evaluate/library/functions.js';
import {
  either,
  fieldsIn,
  isCertain,
  itemsOf,
  mayBeAbsent,
  optionsOf,
  presentFields,
  presentOptions,
  proseOf,
  resolve,
  textOf,
} from '../evaluate/options.js';
import { force, isNothing, type Cell, type Known, type Struct, type Value } from '../evaluate/values.js';
import { taggedName } from './go.js';
import { expand, readSchema } from './index.js';
import { isUnknownSchema, unknownSchema, type Property, type Reading } from './reading.js';
import { isZod, zodField } from './zod.js';

export const TYPE_NAMES = new Map([
  ...['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'].map((type) => [type, type] as const),
  ['bool', 'boolean'],
  ['int', 'integer'],
  ['float', 'number'],
]);

const STRUCTURAL = /^(type|types|properties|required|items|enum|const|description|anyOf|oneOf|allOf|\$ref)$/;
const SUBSCHEMA = /^(items|not|additionalProperties|propertyNames|contains)$/;
const SUBSCHEMA_LIST = /^(anyOf|oneOf|allOf|prefixItems)$/;
const SUBSCHEMA_MAP = /^(\$defs|definitions|patternProperties)$/;

/** The fields of a Go struct are the keywords with a capital, unless their tags say otherwise. */
function keywordsOf(value: Struct): Map<string, Cell> {
  const spelled = (key: string): string =>
    value.type ? (taggedName(value, key) ?? key.replace(/^./, (first) => first.toLowerCase())) : key;
  return new Map(presentFields(value).map(([key, cell]) => [spelled(key), cell]));
}

/** A map of fields may have one called `type` or `description`, but its value is then a schema. */
function isJsonSchema(keywords: Map<string, Cell>): boolean {
  const isKeyword = (key: string, known: Known): boolean => {
    if (known.kind === 'struct') return key === 'properties' && !textOf(known.fields.get('type')?.value);
    return known.kind !== 'unknown' || Boolean(known.sketch);
  };
  return [...keywords].some(
    ([key, { value }]) => STRUCTURAL.test(key) && presentOptions(value).some((known) => isKeyword(key, known)),
  );
}

/** Some frameworks write a field as `{ type: z.string(), description: "…" }`. */
function unboxed(field: Known): Known {
  if (field.kind !== 'struct') return field;
  const [type, description] = ['type', 'description'].map((key) => field.fields.get(key)?.value);
  const isBoxed = type && description && isZod(type) && proseOf(description) !== undefined;
  return isBoxed ? { kind: 'unknown', name: 'describe', of: resolve(type), args: [description] } : field;
}

/** The properties that a map of names to schemas gives. */
export function propertiesOf(fields: Map<string, Cell>, reading: Reading): Property[] {
  return [...fields].flatMap(([name, { value, at }]): Property[] => {
    const options = optionsOf(value)
      .filter((option) => !isNothing(option))
      .map(unboxed);
    if (options.length === 0) return [];
    const schema = readSchema(either(options), reading);
    const demands = (option: Value): boolean =>
      option.kind === 'struct'
        ? reading.json(keywordsOf(option).get('required')?.value) === true
        : option.kind === 'unknown' && zodField(option, reading, true).isRequired;
    const isUncertain = mayBeAbsent(force(value));
    return [{ name, schema, at, isUncertain, isRequired: !isUncertain && options.every(demands) }];
  });
}

function keywordValue(keyword: string, value: Value, isGo: boolean, reading: Reading): unknown {
  if (keyword === 'description') return proseOf(value);
  if (keyword === 'type' && textOf(value) === '') return undefined;
  if (keyword === 'enum') return reading.choices(itemsOf(value));
  if (SUBSCHEMA_LIST.test(keyword)) return itemsOf(value).map((item) => readSchema(item, reading));
  if (SUBSCHEMA_MAP.test(keyword)) {
    return Object.fromEntries(propertiesOf(fieldsIn(value).fields, reading).map(({ name, schema }) => [name, schema]));
  }
  const known = resolve(value);
  if (SUBSCHEMA.test(keyword) && known.kind !== 'constant') {
    const schema = readSchema(value, reading);
    // Go has no other way to write the schema `false`.
    return isGo && 'not' in schema ? false : schema;
  }
  // A Go schema holds its default as JSON text.
  return (keyword === 'default' && isGo ? reading.json(decodeJson(value)) : undefined) ?? reading.json(value);
}

function objectKeywords(keywords: Map<string, Cell>, reading: Reading): JsonSchema {
  const [properties, required] = ['properties', 'required'].map((key) => {
    const value = keywords.get(key)?.value;
    return value && expand(value, reading);
  });
  const listed = required && resolve(required).kind !== 'constant' ? itemsOf(required) : [];
  const names = listed.filter((item) => isCertain([item])).map(textOf);
  const { fields, isOpen } = properties ? fieldsIn(properties) : { fields: new Map<string, Cell>(), isOpen: false };
  const isUnsure = names.includes(undefined) || listed.some((item) => !mayBeAbsent(item) && !isCertain([item]));
  const schema = reading.object(propertiesOf(fields, reading), isOpen || isUnsure);
  return { ...schema, required: [...new Set([...names.filter((name) => name !== undefined), ...schema.required!])] };
}

function jsonSchema(value: Struct, keywords: Map<string, Cell>, reading: Reading): JsonSchema {
  const isObject = keywords.has('properties') || resolve(keywords.get('required')?.value).kind === 'list';
  const schema: JsonSchema = isObject ? objectKeywords(keywords, reading) : {};
  for (const [keyword, cell] of keywords) {
    if (keyword === 'properties' || keyword === 'required' || keyword === '__proto__') continue;
    const json = keywordValue(keyword, cell.value, value.type !== undefined, reading);
    if (json !== undefined && (json !== null || keyword === 'default' || keyword === 'const'))
      schema[keyword === 'types' ? 'type' : keyword] = json;
  }
  return value.isOpen ? { ...schema, ...unknownSchema() } : schema;
}

export function literalSchema(value: Struct, reading: Reading): JsonSchema {
  const keywords = keywordsOf(value);
  if (isJsonSchema(keywords)) return jsonSchema(value, keywords, reading);
  if (keywords.size === 0) return value.isOpen ? unknownSchema() : {};
  if (keywords.has('not')) return { not: readSchema(keywords.get('not')!.value, reading) };
  // A struct or instance that is no JSON Schema is a validator of the project's own.
  if (value.type) return unknownSchema();
  const properties = propertiesOf(keywords, reading);
  const isShape = [...keywords.values()].some((cell) => isZod(cell.value) || resolve(cell.value).kind === 'unknown');
  return isShape || properties.every(({ schema }) => !isUnknownSchema(schema))
    ? reading.object(properties, value.isOpen)
    : unknownSchema();
}
