// What the standard libraries have in common. Each language lists these under its own names.
import { isRecord, nestsDeeperThan } from '../../../base/json.js';
import { LIMITS } from '../../../base/limits.js';
import type { Place } from '../../languages/syntax.js';
import { afford, COST, spend } from '../budget.js';
import type { Call } from '../machine.js';
import { testOf } from '../operators.js';
import { itemsOf, mayBeAbsent, textOf, whenPresent } from '../options.js';
import { constant, force, list, struct, UNKNOWN, type Constant, type Value } from '../values.js';
import { dedent } from './texts.js';

export type Builtin = (call: Call) => Value | undefined;

export function fromJson(json: unknown, at?: Place): Value {
  if (Array.isArray(json)) return list(json.map((item) => fromJson(item, at)));
  if (!isRecord(json)) return constant(json as Constant['value'], at);
  return struct(
    Object.entries(json).map(([key, value]) => [key, fromJson(value, at)]),
    at,
  );
}

/** The value that JSON text stands for. Encoding is taken as no change, so any other value stands for itself. */
export function decodeJson(encoded: Value): Value {
  const known = force(encoded);
  if (known.kind !== 'constant' || typeof known.value !== 'string') return known;
  spend(known.value.length * COST.copy);
  try {
    const json: unknown = JSON.parse(known.value);
    return nestsDeeperThan(json, LIMITS.jsonDepth) ? UNKNOWN : fromJson(json, known.at);
  } catch {
    return UNKNOWN;
  }
}

export const unary =
  (compute: (value: Value, call: Call) => Value): Builtin =>
  (call) =>
    compute(call.args[0] ?? UNKNOWN, call);

export const onText = (compute: (text: string, call: Call) => Value): Builtin =>
  unary((value, call) => {
    const text = textOf(value);
    return text === undefined ? UNKNOWN : compute(text, { ...call, args: call.args.slice(1) });
  });

export const same = unary((value) => value);
export const decode = unary(decodeJson);
export const toList: Builtin = ({ args }) => list(args[0] ? itemsOf(args[0]) : []);

/** Equal constants are kept once, as the one that is surely there if any is. */
export const toSet: Builtin = ({ args }) => {
  const kept = new Map<unknown, Value>();
  for (const item of args[0] ? itemsOf(args[0]) : []) {
    const known = force(whenPresent(item));
    const key = known.kind === 'constant' ? known.value : item;
    if (!kept.has(key) || !mayBeAbsent(item)) kept.set(key, item);
  }
  return list([...kept.values()]);
};

export const unindent = onText((text) => constant(dedent(text)));
export const truth = unary((value, { scope }) => {
  const known = testOf(value, scope);
  return known === undefined ? UNKNOWN : constant(known);
});

export function copyOf(value: Value, depth = 0): Value {
  const known = force(value);
  if (known.kind !== 'struct' || depth > 2) return known.kind === 'list' ? list(itemsOf(known)) : known;
  if (afford(known.fields.size, COST.merge) < known.fields.size) return UNKNOWN;
  const fields = new Map(
    Array.from(known.fields, ([key, cell]) => [key, { ...cell, value: copyOf(cell.value, depth + 1) }]),
  );
  return { ...known, fields, born: struct().born };
}

export const copy = unary((value) => copyOf(value));
