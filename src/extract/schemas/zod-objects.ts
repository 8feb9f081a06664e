// zod's objects are worked out as fields first, since code spreads and picks them before any schema is made.
import { perObject } from '../../base/remember.js';
import type { JsonSchema } from '../../catalog/model.js';
import { callClosure } from '../evaluate/closures.js';
import { either, fieldsIn, mayBeAbsent, optionsOf, resolve, type Fields } from '../evaluate/options.js';

import { isNothing, struct, UNKNOWN, type Cell, type Closure, type Unknown, type Value } from '../evaluate/values.js';
import { expand, readSchema } from './index.js';
import { propertiesOf } from './literal.js';
import { defined, type Reading } from './reading.js';
import { innerOf, isConstructor } from './zod.js';

export interface Shape extends Fields {
  /** What other keys may hold: nothing, anything, or a schema. */
  others?: boolean | Value;
}

const OTHERS: Record<string, boolean | undefined> = {
  strictObject: false,
  strict: false,
  looseObject: true,
  loose: true,
  passthrough: true,
};
const RESHAPES = /^(extend|safeExtend|merge|pick|omit|partial|required|strict|strip|loose|passthrough|catchall)$/;

const resultOf = perObject((closure: Closure) =>
  callClosure(closure, { args: [], scope: closure.scope, at: closure.syntax.at }),
);

/** The schema that `z.lazy(() => …)` gives, the same each time so that a cycle is seen. */
export function lazyResult(getter: Value | undefined): Value | undefined {
  const closure = resolve(getter);
  return closure.kind === 'closure' ? resultOf(closure) : undefined;
}

function withMethod({ value, at }: Cell, name: string): Cell {
  const options = optionsOf(value).map((of): Value => (isNothing(of) ? of : { kind: 'unknown', name, of, args: [] }));
  return { value: either(options), at };
}

function reshaped(shape: Shape, { name = '', args: [argument] = [] }: Unknown, reading: Reading): Shape {
  if (name === 'catchall') return { ...shape, others: argument };
  if (!/^(extend|safeExtend|merge|pick|omit|partial|required)$/.test(name)) return { ...shape, others: OTHERS[name] };
  const given = argument && (name === 'merge' ? shapeOf(argument, reading) : fieldsIn(expand(argument, reading)));
  const isNamed = ([key]: [string, Cell]): boolean => !given || given.fields.has(key);
  const isUnsure = ([key]: [string, Cell]): boolean => mayBeAbsent(given?.fields.get(key)?.value ?? UNKNOWN);
  const fields = [...shape.fields];
  const isOpen = shape.isOpen || (argument !== undefined && (!given || given.isOpen));
  switch (name) {
    case 'pick':
      return { ...shape, fields: new Map(fields.filter(isNamed)), isOpen };
    case 'omit':
      return { ...shape, fields: new Map(fields.filter((field) => !isNamed(field) || isUnsure(field))), isOpen };
    case 'partial':
    case 'required': {
      const method = name === 'partial' ? 'optional' : 'nonoptional';
      return {
        ...shape,
        fields: new Map(fields.map((field) => (isNamed(field) ? [field[0], withMethod(field[1], method)] : field))),
      };
    }
    default:
      return { ...shape, fields: new Map([...fields, ...(given?.fields ?? [])]), isOpen };
  }
}

/** With `isExact`, only if the last link itself makes or reshapes an object. */
export function shapeOf(value: Value, reading: Reading, isExact = false): Shape | undefined {
  const link = resolve(value);
  if (link.kind !== 'unknown' || !link.args) return undefined;
  return reading.visit({}, undefined, () => {
    const name = link.name ?? '';
    if (isConstructor(link) && /^(object|strictObject|looseObject)$/.test(name)) {
      return { ...fieldsIn(expand(link.args![0] ?? struct(), reading)), others: OTHERS[name] };
    }
    const isReshaped = RESHAPES.test(name);
    const inner = isReshaped || !isExact ? innerOf(link) : undefined;
    const shape = inner && shapeOf(inner, reading);
    // An unknown schema that is extended is an object, of which the added fields are known.
    return isReshaped ? reshaped(shape ?? { fields: new Map(), isOpen: true }, link, reading) : shape;
  });
}

export function objectSchema({ fields, isOpen, others }: Shape, reading: Reading): JsonSchema {
  // A plain object drops other keys, so it accepts them but never returns them.
  const stripped = reading.side === 'output' ? false : undefined;
  const additionalProperties =
    typeof others === 'object' ? readSchema(others, reading) : others ? {} : (others ?? stripped);
  return { ...reading.object(propertiesOf(fields, reading), isOpen), ...defined({ additionalProperties }) };
}
