import { fieldsIn, proseOf, resolve, textOf, truthOf } from '../../evaluate/options.js';
import type { Value } from '../../evaluate/values.js';
import { defined, unknownSchema, type Property, type Reading } from '../../schemas/reading.js';
import type { SchemaReader } from '../dialect.js';

/** What an `ArgTransform(…)` or `ArgTransformConfig(…)` makes of an input: nothing, if it hides it. */
function transformed(property: Property, transform: Value, reading: Reading): Property[] {
  const known = resolve(transform);
  const { fields } = fieldsIn(known.kind === 'unknown' ? (known.named ?? known) : known);
  const [name, description, fallback, hide, required] = ['name', 'description', 'default', 'hide', 'required'].map(
    (key) => fields.get(key)?.value,
  );
  if (hide && truthOf(hide)) return [];
  const schema = {
    ...(fields.has('type') ? unknownSchema() : property.schema),
    ...defined({ description: proseOf(description), default: reading.json(fallback) }),
  };
  if (required) delete schema.default;
  const isRequired = Boolean(required) || (property.isRequired && !fallback);
  return [{ ...property, name: textOf(name) ?? property.name, schema, isRequired }];
}

/** The inputs of a tool after FastMCP has renamed, hidden or given defaults to some. */
export function withArguments(read: SchemaReader | undefined, transforms: Value | undefined): SchemaReader | undefined {
  if (!read || !transforms) return read;
  return (reading) => {
    const [{ properties, required, 'x-incomplete': isPartial }, { fields, isOpen }] = [
      read(reading),
      fieldsIn(transforms),
    ];
    if (!properties || isOpen) return unknownSchema();
    const inputs = Object.entries(properties).flatMap(([name, schema]) => {
      const property = { name, schema, isRequired: Boolean(required?.includes(name)), at: reading.places.get(schema) };
      const transform = fields.get(name)?.value;
      return transform ? transformed(property, transform, reading) : [property];
    });
    return reading.object(inputs, Boolean(isPartial));
  };
}
