import { CONSTRUCTOR, moduleName } from '../languages/syntax.js';
import { afford, COST } from './budget.js';
import { invoke } from './calls.js';
import { inheritedMember, isSelfContained } from './classes.js';
import { either, isCertain, itemsOf, maybe, optionsOf, presentOptions, resolve } from './options.js';
import type { Scope } from './scope.js';
import { ABSENT, constant, force, isNothing, lazy, list, UNDEFINED, UNKNOWN, unknownMember } from './values.js';
import type { Class, Closure, Known, List, Struct, Value } from './values.js';

/** What code sees when it looks into a value. */
export const asObject = (known: Known, { machine }: Scope): Known =>
  known.kind === 'unknown' && known.args ? machine.observer.open(known) : known;

/** Applies a step to whatever a value may be, but no sooner than the value itself is needed. */
function through(target: Value, scope: Scope, step: (known: Known) => Value): Value {
  if (target.kind === 'lazy' && target.compute) return lazy(() => through(force(target), scope, step), [target]);
  return either(presentOptions(target).map((known) => step(asObject(known, scope))));
}

/** A method gets its object; a getter is called. */
function bindTo(self: Value, value: Value, scope: Scope): Value {
  if (value.kind === 'lazy' && self.kind === 'struct' && self.type)
    return lazy(() => bindTo(self, force(value), scope));
  if (value.kind !== 'closure' || !value.syntax.receiver || value.self) return value;
  const method = { ...value, self };
  return value.syntax.isGetter ? lazy(() => invoke(method, { args: [], scope, at: value.syntax.at })) : method;
}

function fieldOf(target: Struct, key: string, scope: Scope): Value {
  const own = target.fields.get(key)?.value;
  if (own && own !== ABSENT) return own.kind === 'closure' ? bindTo(target, own, scope) : own;
  if (key === scope.semantics.classKey && target.type?.kind === 'class') return target.type;
  const inherited = target.type?.kind === 'class' ? inheritedMember(target.type, key, target) : undefined;
  if (inherited) return bindTo(target, inherited, scope);
  const mayHaveIt = target.isOpen || (target.type?.kind === 'class' && !isSelfContained(target.type));
  return mayHaveIt ? { kind: 'unknown', name: key, of: target } : UNDEFINED;
}

export function lengthOf(target: Known): Value {
  if (target.kind === 'constant') return constant(String(target.value ?? '').length);
  if (target.kind === 'struct' && !target.isOpen)
    return lengthOf(list([...target.fields.values()].map(({ value }) => value)));
  return target.kind === 'list' && isCertain(target.items) ? constant(target.items.length) : UNKNOWN;
}

function builtInText({ syntax }: Class | Closure, key: string): string | undefined {
  if (key === '__module__') return moduleName(syntax.at.source.file);
  return key === '__name__' ? syntax.name : key === '__doc__' ? syntax.doc : undefined;
}

function memberOfKnown(target: Known, key: string, scope: Scope): Value {
  const unknown = unknownMember(target, key);
  switch (target.kind) {
    case 'struct':
      return fieldOf(target, key, scope);
    case 'namespace':
      return target.lookUp(key) ?? unknown;
    case 'class': {
      const builtIn = builtInText(target, key);
      const found = builtIn ? constant(builtIn) : inheritedMember(target, key);
      // To call a base is to construct it, also by the constructor that a dataclass is given.
      if (!found) return key === CONSTRUCTOR && target.self ? target : unknown;
      return bindTo(target.self ?? target, target.self ? force(found) : found, scope);
    }
    case 'closure': {
      const builtIn = builtInText(target, key);
      return target.attributes.fields.get(key)?.value ?? (builtIn ? constant(builtIn, target.syntax.at) : unknown);
    }
    case 'unknown':
      return unknown;
    default:
      if (isNothing(target)) return scope.semantics.nullHasMembers ? UNDEFINED : unknown;
      // A member of a Python enum is held as its value.
      return key === 'length' ? lengthOf(target) : key === 'value' && target.kind === 'constant' ? target : unknown;
  }
}

export function member(target: Value, key: string, scope: Scope): Value {
  return through(target, scope, (known) => memberOfKnown(known, key, scope));
}

/** Where a key is not known, the value is any of them. */
function anyValueOf(target: Known): Value {
  if (target.kind === 'list') return either([...itemsOf(target), UNKNOWN]);
  if (target.kind !== 'struct') return UNKNOWN;
  if (afford(target.fields.size, COST.copy) < target.fields.size) return UNKNOWN;
  const values = Array.from(target.fields.values(), ({ value }) => value);
  // Data may be added to by code that was not run. A table of functions is written out whole.
  const isWhole = (): boolean =>
    !target.isOpen && values.length > 1 && values.every((value) => force(value).kind === 'closure');
  return either([...values, lazy(() => (isWhole() ? UNDEFINED : UNKNOWN))]);
}

/** `target[keys]`: an item, a field, or a generic given its types. */
export function index(target: Value, keys: Value[], scope: Scope): Value {
  return through(target, scope, (known) => {
    if (known.kind === 'closure') return { ...known, typeArguments: keys };
    if (known.kind === 'class') return known;
    if (known.kind === 'unknown') return { ...known, args: keys, typeArguments: keys };
    const key = resolve(keys[0]);
    if (key.kind !== 'constant') return anyValueOf(known);
    if (known.kind === 'constant' && typeof known.value === 'string' && typeof key.value === 'number')
      return scope.semantics.indexGivesText ? constant(known.value.at(key.value)) : UNKNOWN;
    if (known.kind !== 'list' || typeof key.value !== 'number') return memberOfKnown(known, String(key.value), scope);
    const passed = key.value < 0 ? known.items.slice(key.value) : known.items.slice(0, key.value + 1);
    return isCertain(passed) ? (known.items.at(key.value) ?? UNDEFINED) : UNKNOWN;
  });
}

function setItem(target: List, position: Known, value: Value, scope: Scope): void {
  const at = position.kind === 'constant' && typeof position.value === 'number' ? position.value : Infinity;
  const isExact = at >= 0 && at <= target.items.length && !scope.machine.conditions.isUncertain(target.born);
  if (isExact) target.items[at] = value;
  else target.items.push(maybe(value));
}

export function setMember(target: Value, key: Value, value: Value, scope: Scope): void {
  const name = resolve(key);
  for (const option of optionsOf(target)) {
    const known = asObject(option, scope);
    if (known.kind === 'list') setItem(known, name, value, scope);
    const holder = known.kind === 'closure' ? known.attributes : known.kind === 'class' ? known.statics : known;
    if (holder.kind !== 'struct') continue;
    if (name.kind !== 'constant') holder.isOpen = true;
    else scope.machine.conditions.write(holder.fields, holder.born, String(name.value), { value, at: name.at });
  }
}
