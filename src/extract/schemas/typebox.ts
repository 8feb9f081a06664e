import { isRecord } from '../../base/json.js';
import type { JsonSchema } from '../../catalog/model.js';
import { fieldsIn, itemsOf } from '../evaluate/options.js';
import { rootOf, UNKNOWN, type Unknown } from '../evaluate/values.js';
import { readSchema } from './index.js';
import { propertiesOf, TYPE_NAMES } from './literal.js';
import { enumSchema, unknownSchema, type Reading } from './reading.js';

function bareSchema({ name = '', args: [first = UNKNOWN] = [] }: Unknown, reading: Reading): JsonSchema {
  switch (name) {
    case 'Object': {
      const { fields, isOpen } = fieldsIn(first);
      return reading.object(propertiesOf(fields, reading), isOpen);
    }
    case 'Array':
      return { type: 'array', items: readSchema(first, reading) };
    case 'Optional':
      return readSchema(first, reading);
    case 'Union':
      return { anyOf: itemsOf(first).map((item) => readSchema(item, reading)) };
    case 'Literal':
      return enumSchema(reading.choices([first]));
    case 'Record':
      return { type: 'object' };
    default:
      return TYPE_NAMES.has(name.toLowerCase()) ? { type: name.toLowerCase() } : unknownSchema();
  }
}

/** `Type.Object({…})` and its kin; undefined for anything that is not TypeBox's. */
export function typeBoxSchema(call: Unknown, reading: Reading): JsonSchema | undefined {
  const root = rootOf(call);
  if (root.kind !== 'unknown' || !root.module?.includes('typebox')) return undefined;
  const options = reading.json(call.args?.[/^(String|Number|Integer|Boolean)$/.test(call.name ?? '') ? 0 : 1]);
  return { ...bareSchema(call, reading), ...(isRecord(options) && options) };
}
