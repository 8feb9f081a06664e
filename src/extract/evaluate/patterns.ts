import type { Expression, Pattern } from '../languages/syntax.js';
import { evaluate, evaluateAll } from './expressions.js';
import { index, member, setMember } from './members.js';
import { either, fieldsIn, itemsOf, optionsOf } from './options.js';
import type { Scope } from './scope.js';
import { constant, force, isDoubtful, lazy, list, struct, UNKNOWN, type Value } from './values.js';

type Store = (name: string, value: Value) => void;

/** One result of a Go call. A library's `value, err` is held as the value alone. */
function resultAt(results: Value, position: number): Value {
  const pick = (): Value =>
    either(
      optionsOf(results).map((option) => {
        if (option.kind === 'list' && option.isTuple) return option.items[position] ?? UNKNOWN;
        return position === 0 ? option : UNKNOWN;
      }),
    );
  return results.kind === 'lazy' ? lazy(pick, [results]) : pick();
}

function otherFields(value: Value, taken: string[]): Value {
  const { fields, isOpen } = fieldsIn(value);
  for (const key of taken) fields.delete(key);
  return { ...struct(), fields: new Map(Array.from(fields, ([key, cell]) => [key, { ...cell }])), isOpen };
}

/** A value that is yet to be worked out stays so, since most parameters are never needed. */
function withFallback(value: Value, fallback: Expression, scope: Scope): Value {
  if (isDoubtful(value)) return value;
  const pick = (): Value => {
    const given = force(value);
    return given.kind === 'constant' && given.value === undefined ? evaluate(fallback, scope) : given;
  };
  return value.kind === 'lazy' && value.compute ? scope.machine.later(pick) : pick();
}

function match(pattern: Pattern, value: Value, scope: Scope, store: Store): void {
  switch (pattern.kind) {
    case 'name':
      return store(pattern.name, value);
    case 'member':
      return setMember(evaluate(pattern.target, scope), constant(pattern.key, pattern.at), value, scope);
    case 'index':
      return setMember(evaluate(pattern.target, scope), evaluateAll(pattern.keys, scope)[0] ?? UNKNOWN, value, scope);
    case 'results':
      return pattern.items.forEach((item, position) => match(item, resultAt(value, position), scope, store));
    case 'items': {
      const { items, rest } = pattern;
      items.forEach((item, position) => match(item, index(value, [constant(position)], scope), scope, store));
      return (
        rest &&
        match(
          rest,
          lazy(() => list(itemsOf(value).slice(items.length))),
          scope,
          store,
        )
      );
    }
    case 'fields': {
      const { fields, rest } = pattern;
      for (const [key, target] of fields) match(target, member(value, key, scope), scope, store);
      return (
        rest &&
        match(
          rest,
          lazy(() =>
            otherFields(
              scope.machine.observer.spread(value),
              fields.map(([key]) => key),
            ),
          ),
          scope,
          store,
        )
      );
    }
    case 'fallback':
      return match(pattern.target, withFallback(value, pattern.fallback, scope), scope, store);
  }
}

function write(scope: Scope, owner: Scope, name: string, value: Value): void {
  if (name !== '_') scope.machine.conditions.write(owner.variables, owner.born, name, { value });
}

/** Binds names in this scope. */
export function declare(pattern: Pattern, value: Value, scope: Scope): void {
  match(pattern, value, scope, (name, bound) => write(scope, scope, name, bound));
}

/** Changes names wherever they were declared. */
export function assign(pattern: Pattern, value: Value, scope: Scope): void {
  match(pattern, value, scope, (name, bound) => write(scope, scope.ownerOf(name) ?? scope, name, bound));
}
