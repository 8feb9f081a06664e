// The part of each standard library that tables of tools are built with.
import { own } from '../../../base/json.js';
import { afford, COST } from '../budget.js';
import type { Call } from '../machine.js';
import { nameOfType, UNKNOWN, type List, type Struct, type Value } from '../values.js';
import type { Builtin } from './functions.js';
import { LIST_METHODS } from './lists.js';
import { STRUCT_METHODS } from './structs.js';
import { TEXT_METHODS, type TextMethod } from './texts.js';

/** What one language has built in. Its methods come before those that the languages share. */
export interface Library {
  /** By `owner.name`, or by the name alone where that says enough. */
  functions: Record<string, Builtin>;
  textMethods?: Record<string, TextMethod>;
  listMethods?: Record<string, (target: List, call: Call) => Value>;
  structMethods?: Record<string, (target: Struct, call: Call) => Value>;
}

export const MUTATORS = new Set([
  ...['push', 'unshift', 'append', 'extend', 'insert', 'add', 'set', 'update'],
  ...['pop', 'shift', 'splice', 'remove', 'discard', 'delete', 'clear'],
]);

/** The result of a call to something built in, if it is one of those that are understood. */
export function callLibrary(call: Call): Value | undefined {
  const { callee, name, args } = call;
  if (callee.kind !== 'unknown') return undefined;
  // `wraps(original)(wrapper)` has the signature of the original.
  if (name === 'wraps' && callee.args) return callee.args[0];
  const { of: object } = callee;
  const { functions, textMethods, listMethods, structMethods } = call.scope.semantics.library;
  const method = <T>(shared: Record<string, T>, particular?: Record<string, T>): T | undefined =>
    (particular && own(particular, name)) ?? own(shared, name);
  if (name === 'bind' && object) return object.kind === 'closure' ? { ...object, self: args[0] } : object;
  if (object?.kind === 'list') {
    // A method that changes the list pays for itself. Any other may walk all of it.
    const isPaid = MUTATORS.has(name) || afford(object.items.length, COST.copy) === object.items.length;
    return isPaid ? method(LIST_METHODS, listMethods)?.(object, call) : UNKNOWN;
  }
  if (object?.kind === 'struct')
    return object.type?.kind === 'class' ? undefined : method(STRUCT_METHODS, structMethods)?.(object, call);
  if (object?.kind === 'constant') {
    if (typeof object.value !== 'string') return undefined;
    const isPaid = afford(object.value.length, COST.copy) === object.value.length;
    return isPaid ? method(TEXT_METHODS, textMethods)?.(object.value, call) : UNKNOWN;
  }
  const owner = object?.kind === 'unknown' ? (object.module?.replace(/^.*\//, '') ?? nameOfType(object)) : '';
  const isFromVariable = object?.kind === 'unknown' && !object.module;
  return (own(functions, `${owner}.${name}`) ?? (isFromVariable ? undefined : own(functions, name)))?.(call);
}
