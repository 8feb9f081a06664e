import { LIMITS } from '../../../base/limits.js';
import { invoke } from '../calls.js';
import type { Call } from '../machine.js';
import { areEqual, concatenate, includes, testOf } from '../operators.js';
import { affordable, either, isCertain, itemsOf, maybe, optionsOf, resolve, whenPresent } from '../options.js';
import { forEachItem } from '../statements.js';
import { constant, isNothing, list, MORE, UNDEFINED, UNKNOWN, type List, type Value } from '../values.js';

type Method = (target: List, call: Call) => Value;

/** Calls the first argument on each item, and collects what `keep` makes of each answer. */
function collect({ items }: List, call: Call, keep: (answer: Value, item: Value) => Value[]): Value[] {
  const { args, scope, at } = call;
  const results: Value[] = [];
  forEachItem([...items], scope, (item, position, isUncertain) => {
    const answer = invoke(args[0] ?? UNKNOWN, { args: [item === MORE ? UNKNOWN : item, position], scope, at });
    for (const kept of item === MORE ? [MORE] : keep(answer, item)) results.push(isUncertain ? maybe(kept) : kept);
    return undefined;
  });
  return results;
}

/** What the first argument gives for each item. */
export const mapped = (items: Value, call: Call): Value =>
  list(collect(list(itemsOf(items)), call, (answer) => [answer]));

export function enumerate(value: Value): Value {
  const numbered = (item: Value, position: number): Value =>
    isCertain([item]) ? list([constant(position), item]) : maybe(list([UNKNOWN, whenPresent(item)]));
  return list(itemsOf(value).map((item, position) => (item === MORE ? MORE : numbered(item, position))));
}

/** The items for which the first argument gives the `wanted` answer. */
export function filter(target: List, call: Call, wanted = true): Value[] {
  return collect(target, call, (answer, item) => {
    const truth = testOf(answer, call.scope);
    return truth === undefined ? [maybe(item)] : truth === wanted ? [item] : [];
  });
}

/** The items of a list; anything else that is known is an item itself. */
function flattened(value: Value): Value[] {
  const options = optionsOf(value);
  return options.some(({ kind }) => kind === 'list') || options.every(({ kind }) => kind === 'unknown')
    ? itemsOf(value)
    : [value];
}

function add(target: List, items: Value[], { scope }: Call): Value {
  const isUncertain = scope.machine.conditions.isUncertain(target.born);
  for (const item of items) {
    if (target.items.length < LIMITS.sourceItems) target.items.push(isUncertain ? maybe(item) : item);
    else target.items[LIMITS.sourceItems] = MORE;
  }
  return UNDEFINED;
}

/** Takes out the items that `isGone` chooses. Where that is not certain, or not known, they may still be there. */
function drop(target: List, isGone: (item: Value, position: number) => boolean | undefined, { scope }: Call): Value[] {
  const isUncertain = scope.machine.conditions.isUncertain(target.born);
  const verdicts = affordable(target.items).map(
    (item, position) => [item, item !== MORE && isGone(item, position)] as const,
  );
  target.items = verdicts.flatMap(([item, gone]) =>
    gone === false ? [item] : gone && !isUncertain ? [] : [maybe(item)],
  );
  return verdicts.flatMap(([item, gone]) => (gone === false ? [] : [item]));
}

function numberOf(value: Value | undefined, fallback: number): number {
  const known = value && resolve(value);
  return !known || isNothing(known) ? fallback : known.kind === 'constant' ? Number(known.value) : NaN;
}

/** Takes out `count` items from a position, which may count from the end. */
function dropRange(target: List, start: number, count: number, call: Call): Value[] {
  const from = start < 0 ? target.items.length + start : start;
  const isKnown = isCertain(target.items) && !Number.isNaN(from + count);
  return drop(target, (_item, position) => (isKnown ? position >= from && position < from + count : undefined), call);
}

function takeAt(target: List, position: number, call: Call): Value {
  const taken = dropRange(target, position, 1, call);
  return taken.length > 1 ? UNKNOWN : (taken[0] ?? UNDEFINED);
}

const remove: Method = (target, call) => {
  const unwanted = resolve(call.args[0]);
  drop(target, (item) => areEqual(resolve(item), unwanted), call);
  return UNKNOWN;
};

const extend: Method = (target, call) => add(target, call.args.flatMap(itemsOf), call);

/** Calls the first argument on each item, for what that does. */
const visit: Method = (target, call) => {
  collect(target, call, () => []);
  return UNKNOWN;
};

export function join(items: Value[], separator: Value): Value {
  return concatenate(items.flatMap((item, position) => (position === 0 ? [item] : [separator, item])));
}

const push: Method = (target, call) => add(target, call.args, call);
const contains: Method = (target, { args }) => includes(target, args[0] ?? UNKNOWN);
/** The catalog is sorted in any case, so a change of order is no change. */
const copy: Method = ({ items }) => list([...items]);

export const LIST_METHODS: Record<string, Method> = {
  push,
  unshift: push,
  append: push,
  add: push,
  insert: (target, call) => add(target, call.args.slice(1), call),
  extend,
  update: extend,
  remove,
  discard: remove,
  delete: remove,
  pop: (target, call) => takeAt(target, numberOf(call.args[0], -1), call),
  shift: (target, call) => takeAt(target, 0, call),
  clear: (target, call) => list(drop(target, () => true, call)),
  splice: (target, call) => {
    const taken = dropRange(target, numberOf(call.args[0], 0), numberOf(call.args[1], Infinity), call);
    add(target, call.args.slice(2), call);
    return list(taken);
  },
  includes: contains,
  has: contains,
  copy,
  sort: copy,
  toSorted: copy,
  reverse: copy,
  toReversed: copy,
  values: copy,
  entries: (target) => enumerate(target),
  concat: ({ items }, { args }) => list([...items, ...args.flatMap(flattened)]),
  flat: ({ items }) => list(items.flatMap(flattened)),
  slice: ({ items }, { args }) => {
    const bounds = [numberOf(args[0], 0), numberOf(args[1], Infinity)];
    return list(isCertain(items) && !bounds.includes(NaN) ? items.slice(...bounds) : items.map(maybe));
  },
  join: ({ items }, { args }) => join(items, args[0] ?? constant(',')),
  map: mapped,
  flatMap: (target, call) => list(collect(target, call, flattened)),
  forEach: visit,
  filter: (target, call) => list(filter(target, call)),
  find: (target, call) => {
    const found = filter(target, call);
    return isCertain(found) ? (found[0] ?? UNDEFINED) : either(found.map((item) => (item === MORE ? UNKNOWN : item)));
  },
  reduce: ({ items }, { args: [step = UNKNOWN, initial = UNKNOWN], scope, at }) => {
    let total = initial;
    forEachItem([...items], scope, (item, position, isUncertain) => {
      const next = invoke(step, { args: [total, item === MORE ? UNKNOWN : item, position], scope, at });
      total = isUncertain ? either([total, next]) : next;
      return undefined;
    });
    return total;
  },
};
