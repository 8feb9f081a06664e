import { isRecord, nestsDeeperThan } from '../../../base/json.js';
import { LIMITS } from '../../../base/limits.js';
import type { LanguageName, Place } from '../../languages/syntax.js';
import type { Call } from '../machine.js';
import { lengthOf, member, setMember } from '../members.js';
import { concatenate, includes, testOf } from '../operators.js';
import { either, isCertain, itemsOf, optionsOf, resolve, textOf } from '../options.js';
import {
  ABSENT,
  constant,
  force,
  isNothing,
  list,
  MORE,
  nameOfType,
  struct,
  UNKNOWN,
  type Constant,
  type Known,
  type Value,
} from '../values.js';
import { filter, join } from './lists.js';
import { entriesOf, fromEntries, keysOf, merge, valuesOf } from './structs.js';
import { dedent, sprintf, TEXT_METHODS } from './texts.js';

type Builtin = (call: Call) => Value | undefined;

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
  try {
    const json: unknown = JSON.parse(known.value);
    return nestsDeeperThan(json, LIMITS.jsonDepth) ? UNKNOWN : fromJson(json, known.at);
  } catch {
    return UNKNOWN;
  }
}

const unary =
  (compute: (value: Value, call: Call) => Value): Builtin =>
  (call) =>
    compute(call.args[0] ?? UNKNOWN, call);

const onText = (compute: (text: string, call: Call) => Value): Builtin =>
  unary((value, call) => {
    const text = textOf(value);
    return text === undefined ? UNKNOWN : compute(text, { ...call, args: call.args.slice(1) });
  });

const same = unary((value) => value);
const decode = unary(decodeJson);
const toList: Builtin = ({ args }) => list(args[0] ? itemsOf(args[0]) : []);
const unindent = onText((text) => constant(dedent(text)));
const truth = unary((value, { scope }) => {
  const known = testOf(value, scope);
  return known === undefined ? UNKNOWN : constant(known);
});

export function copyOf(value: Value, depth = 0): Value {
  const known = force(value);
  if (known.kind !== 'struct' || depth > 2) return known.kind === 'list' ? list([...known.items]) : known;
  const fields = new Map(
    Array.from(known.fields, ([key, cell]) => [key, { ...cell, value: copyOf(cell.value, depth + 1) }]),
  );
  return { ...known, fields, born: struct().born };
}

const copy = unary((value) => copyOf(value));

function range({ args }: Call): Value {
  const bounds = args.map(resolve).map((bound) => (bound.kind === 'constant' ? Number(bound.value) : NaN));
  const [start = NaN, end = NaN] = bounds.length === 1 ? [0, ...bounds] : bounds;
  if (bounds.length > 2 || Number.isNaN(end - start)) return UNKNOWN;
  const length = Math.min(end - start, LIMITS.sourceLoopTurns + 1);
  return list(
    Array.from({ length }, (_item, offset) => (offset < LIMITS.sourceLoopTurns ? constant(start + offset) : MORE)),
  );
}

function enumerate(value: Value): Value {
  const items = itemsOf(value);
  return list(
    items.map((item, position) =>
      isCertain([item])
        ? list([constant(position), item])
        : item === MORE
          ? MORE
          : either([list([UNKNOWN, item]), ABSENT]),
    ),
  );
}

function zip({ args }: Call): Value {
  const lists = args.map(itemsOf);
  if (lists.length === 0 || !lists.every(isCertain)) return UNKNOWN;
  const length = Math.min(...lists.map((items) => items.length));
  return list(Array.from({ length }, (_item, position) => list(lists.map((items) => items[position]!))));
}

const isFunction = unary((value) => {
  const { kind } = force(value);
  return kind === 'unknown' || kind === 'either' ? UNKNOWN : constant(kind === 'closure');
});

const environment: Builtin = ({ args: [, fallback] }) => (fallback ? either([fallback, UNKNOWN]) : UNKNOWN);

const JAVASCRIPT: Record<string, Builtin> = {
  'Object.keys': unary(keysOf),
  'Object.values': unary(valuesOf),
  'Object.entries': unary(entriesOf),
  'Object.assign': unary((target, { args, scope }) => merge(target, args.slice(1), scope)),
  'Object.fromEntries': unary((pairs, { scope }) => fromEntries(pairs, scope)),
  'Object.freeze': same,
  'Array.isArray': unary((value) => {
    const { kind } = force(value);
    return kind === 'unknown' || kind === 'either' ? UNKNOWN : constant(kind === 'list');
  }),
  'Array.from': (call) => (call.args.length === 1 ? toList(call) : undefined),
  'Promise.resolve': same,
  'Promise.all': same,
  'JSON.parse': decode,
  'JSON.stringify': same,
  Map: ({ args, scope }) => fromEntries(args[0], scope),
  WeakMap: () => struct(),
  Set: toList,
  Boolean: truth,
  String: unary((value) => concatenate([value])),
  structuredClone: copy,
  dedent: unindent,
};

const PYTHON: Record<string, Builtin> = {
  dict: ({ args: [first], named, scope }) =>
    merge(struct(), [first && resolve(first).kind === 'list' ? fromEntries(first, scope) : first, named], scope),
  list: toList,
  tuple: toList,
  set: toList,
  frozenset: toList,
  sorted: toList,
  str: same,
  bool: truth,
  range,
  enumerate: unary(enumerate),
  zip,
  callable: isFunction,
  isfunction: isFunction,
  isroutine: isFunction,
  isinstance: unary((value, { args }) => {
    const [known, wanted] = [force(value), nameOfType(resolve(args[1]))];
    if (known.kind === 'unknown' || known.kind === 'either' || !/^(str|list|dict)$/.test(wanted)) return UNKNOWN;
    const actual = textOf(known) !== undefined ? 'str' : known.kind === 'struct' && !known.type ? 'dict' : known.kind;
    return constant(actual === wanted);
  }),
  cast: ({ args }) => args[1],
  NewType: ({ args }) => args[1],
  cleandoc: unindent,
  deepcopy: copy,
  'json.loads': decode,
  'json.dumps': same,
  getenv: environment,
  'environ.get': environment,
  getattr: ({ args: [target = UNKNOWN, key, fallback = UNKNOWN], scope }) => {
    const name = textOf(key);
    if (name === undefined) return UNKNOWN;
    const isMissing = (found: Known): boolean =>
      isNothing(found) || (found.kind === 'unknown' && found.name === name && found.of?.kind === 'closure');
    return either(optionsOf(member(target, name, scope)).map((option) => (isMissing(option) ? fallback : option)));
  },
  setattr: unary((target, { args: [, key = UNKNOWN, value = UNKNOWN], scope }) => {
    setMember(target, key, value, scope);
    return UNKNOWN;
  }),
};

const GO: Record<string, Builtin> = {
  append: unary((slice, { args, scope }) => {
    const items = [...itemsOf(slice), ...args.slice(1)];
    scope.machine.spend(items.length >> 6);
    return list(items);
  }),
  delete: unary((target, { args, scope }) => {
    setMember(target, args[1] ?? UNKNOWN, ABSENT, scope);
    return UNKNOWN;
  }),
  len: unary((value) => lengthOf(force(value).kind === 'either' ? UNKNOWN : resolve(value))),
  ...Object.fromEntries(
    ['string', 'int', 'int64', 'float64', 'any', 'Ptr', 'ToBoolPtr', 'ptr.To', 'ToPtr'].map((name) => [name, same]),
  ),
  'strconv.Itoa': unary((value) => concatenate([value])),
  'json.RawMessage': same,
  'json.Marshal': same,
  'json.MarshalIndent': same,
  'json.Unmarshal': decode,
  'fmt.Sprintf': onText((template, { args }) => sprintf(template, args)),
  'strings.Join': unary((items, { args }) => join(itemsOf(items), args[1] ?? UNKNOWN)),
  ...Object.fromEntries(Object.entries(TEXT_METHODS).map(([name, method]) => [`strings.${name}`, onText(method)])),
  'slices.Concat': ({ args }) => list(args.flatMap(itemsOf)),
  'slices.Contains': unary((items, { args }) => includes(items, args[1] ?? UNKNOWN)),
  'slices.DeleteFunc': unary((items, call) =>
    list(filter(list(itemsOf(items)), { ...call, args: call.args.slice(1) }, false)),
  ),
  'slices.Clone': copy,
  'maps.Clone': copy,
  'maps.Copy': unary((target, { args, scope }) => merge(target, [args[1]], scope)),
};

/** By `owner.name`, or by the name alone where that says enough. */
export const FUNCTIONS: Record<LanguageName, Record<string, Builtin>> = {
  typescript: JAVASCRIPT,
  python: PYTHON,
  go: GO,
};
