// `jsonschema.For[Args](nil)` gives a schema that code often goes on to change, so it is made a real struct at once.
import { resolve } from '../evaluate/options.js';
import type { CallModel } from '../evaluate/semantics.js';
import { schemaAsValue } from '../schemas/as-value.js';
import { goSchema } from '../schemas/go.js';
import { Reading } from '../schemas/reading.js';

export const reflected: CallModel = ({ callee, name }) => {
  const type = name === 'For' && callee.kind === 'unknown' ? resolve(callee.typeArguments?.[0]) : undefined;
  if (type?.kind !== 'class') return undefined;
  const reading = new Reading('input', 4);
  return schemaAsValue(goSchema(type, reading, 'official'), reading, { kind: 'unknown', name: 'Schema' });
};
