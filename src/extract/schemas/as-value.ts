// A schema that a library makes, as a value that the project's code can read and change.
import { capitalized } from '../../base/words.js';
import type { JsonSchema } from '../../catalog/model.js';
import { fromJson } from '../evaluate/library/functions.js';
import { struct, type Known, type Struct, type Value } from '../evaluate/values.js';
import type { Reading } from './reading.js';

/** With a `goType`, it is a struct of that type, whose fields have capitals. */
export function schemaAsValue(schema: JsonSchema, reading: Reading, goType?: Known): Struct {
  const { properties = {}, items } = schema;
  const valueOf = (keyword: string): Value => {
    if (keyword === 'items' && items) return schemaAsValue(items, reading, goType);
    if (keyword !== 'properties') return fromJson(schema[keyword]);
    const fields = Object.entries(properties).map(
      ([name, field]) =>
        [name, { value: schemaAsValue(field, reading, goType), at: reading.places.get(field) }] as const,
    );
    return { ...struct(), fields: new Map(fields) };
  };
  const keywords = Object.keys(schema).filter((keyword) => keyword !== 'x-incomplete');
  const result = struct(keywords.map((keyword) => [goType ? capitalized(keyword) : keyword, valueOf(keyword)]));
  return { ...result, type: goType, isOpen: Boolean(schema['x-incomplete']) };
}
