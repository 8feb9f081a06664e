import { posix } from 'node:path';
import { invoke } from '../../evaluate/calls.js';
import { decode, onText, same, type Builtin } from '../../evaluate/library/functions.js';
import { resolve } from '../../evaluate/options.js';
import type { CallModel } from '../../evaluate/semantics.js';
import { constant, isNothing, UNKNOWN } from '../../evaluate/values.js';
import { schemaAsValue } from '../../schemas/as-value.js';
import { isUnknownSchema, Reading } from '../../schemas/reading.js';
import { schemars } from '../../schemas/serde.js';
import { typeSchema } from '../../schemas/typed.js';
import { named } from '../compiled/library.js';

/** The schema of a type as an object, which code may go on to change. */
const schemaFor: Builtin = ({ callee, args }) => {
  const reading = new Reading('input', 4);
  const type = resolve(callee.kind === 'unknown' ? (callee.typeArguments ?? args)[0] : UNKNOWN);
  const schema = typeSchema(type, schemars, reading);
  return isUnknownSchema(schema) ? UNKNOWN : schemaAsValue(schema, reading);
};

/** An `Option` or a `Result` is held as what it wraps, so a function that is mapped over one takes that. */
export const unwrapped: CallModel = ({ callee, name, receiver, args, scope, at }) => {
  const inner = callee.kind === 'unknown' && receiver ? resolve(receiver) : UNKNOWN;
  if (inner.kind === 'unknown') return undefined;
  if (name === 'unwrap_or' && isNothing(inner)) return args[0];
  if (/^(unwrap_or|ok_or|map_err)/.test(name)) return isNothing(inner) ? undefined : receiver;
  if (name !== 'and_then' && (name !== 'map' || inner.kind !== 'constant')) return undefined;
  return isNothing(inner) ? inner : invoke(args[0] ?? UNKNOWN, { args: [inner], scope, at });
};

export const FUNCTIONS: Record<string, Builtin> = {
  ...named('to_value from_value object', same),
  ...named('schema_for! schema_for_type cached_schema_for_type schema_for_input schema_for_output', schemaFor),
  from_str: decode,
  'include_str!': onText((path, { scope: { unit } }) => {
    const included = unit.tree.read(posix.join(posix.dirname(unit.source.file), path));
    return included ? constant(included.text) : UNKNOWN;
  }),
};
