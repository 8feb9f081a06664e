import { LIMITS } from '../../../base/limits.js';
import { invoke } from '../calls.js';
import type { Call } from '../machine.js';
import { concatenate, includes, testOf } from '../operators.js';
import { either, isCertain, itemsOf, maybe, optionsOf, resolve } from '../options.js';
import { forEachItem } from '../statements.js';
import { constant, list, MORE, UNDEFINED, UNKNOWN, type List, type Value } from '../values.js';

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
  extend: (target, call) => add(target, itemsOf(call.args[0] ?? UNKNOWN), call),
  includes: contains,
  has: contains,
  copy,
  sort: copy,
  toSorted: copy,
  values: copy,
  concat: ({ items }, { args }) => list([...items, ...args.flatMap(flattened)]),
  flat: ({ items }) => list(items.flatMap(flattened)),
  slice: ({ items }, { args }) => {
    const bounds = args.map(resolve).map((bound) => (bound.kind === 'constant' ? Number(bound.value) : NaN));
    return list(isCertain(items) && !bounds.includes(NaN) ? items.slice(...bounds) : items.map(maybe));
  },
  join: ({ items }, { args }) => join(items, args[0] ?? constant(',')),
  map: (target, call) => list(collect(target, call, (answer) => [answer])),
  flatMap: (target, call) => list(collect(target, call, flattened)),
  forEach: (target, call) => list(collect(target, call, () => [])),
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
