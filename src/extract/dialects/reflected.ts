// `jsonschema.For[Args](nil)` gives a schema that code often goes on to change, so it is made a real struct at once.
import type { JsonSchema } from '../../catalog/model.js';
import { fromJson } from '../evaluate/library/functions.js';
import { resolve } from '../evaluate/options.js';
import { struct, type Struct, type Value } from '../evaluate/values.js';
import { goSchema } from '../schemas/go.js';
import { Reading } from '../schemas/reading.js';
import type { Dialect } from './dialect.js';

function propertiesOf(properties: Record<string, JsonSchema>, reading: Reading): Struct {
  const result = struct();
  for (const [name, schema] of Object.entries(properties)) {
    result.fields.set(name, { value: asGoStruct(schema, reading), at: reading.places.get(schema) });
  }
  return result;
}

function asGoStruct(schema: JsonSchema, reading: Reading): Struct {
  const { properties, items } = schema;
  const valueOf = (keyword: string): Value => {
    if (keyword === 'properties' && properties) return propertiesOf(properties, reading);
    return keyword === 'items' && items ? asGoStruct(items, reading) : fromJson(schema[keyword]);
  };
  const fields = Object.keys(schema).map(
    (keyword) => [keyword.replace(/^./, (first) => first.toUpperCase()), valueOf(keyword)] as const,
  );
  return { ...struct(fields), type: { kind: 'unknown', name: 'Schema' }, isOpen: Boolean(schema['x-incomplete']) };
}

export const reflected: Dialect = {
  languages: ['go'],

  called({ callee, name }) {
    const type = name === 'For' && callee.kind === 'unknown' ? resolve(callee.typeArguments?.[0]) : undefined;
    if (type?.kind !== 'class') return undefined;
    const reading = new Reading('input', 4);
    return asGoStruct(goSchema(type, reading), reading);
  },
};
