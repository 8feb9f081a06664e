// The part of each standard library that tables of tools are built with.
import { own } from '../../../base/json.js';
import type { Call } from '../machine.js';
import { nameOfType, type Value } from '../values.js';
import { FUNCTIONS } from './functions.js';
import { LIST_METHODS } from './lists.js';
import { STRUCT_METHODS } from './structs.js';
import { TEXT_METHODS } from './texts.js';

export const MUTATORS = new Set(['push', 'unshift', 'append', 'extend', 'add', 'set', 'update', 'pop', 'delete']);

/** The result of a call to something built in, if it is one of those that are understood. */
export function callLibrary(call: Call): Value | undefined {
  const { callee, name, args } = call;
  if (callee.kind !== 'unknown') return undefined;
  // `wraps(original)(wrapper)` has the signature of the original.
  if (name === 'wraps' && callee.args) return callee.args[0];
  const { of: object } = callee;
  if (name === 'bind' && object) return object.kind === 'closure' ? { ...object, self: args[0] } : object;
  if (object?.kind === 'list') return own(LIST_METHODS, name)?.(object, call);
  if (object?.kind === 'struct')
    return object.type?.kind === 'class' ? undefined : own(STRUCT_METHODS, name)?.(object, call);
  if (object?.kind === 'constant') {
    return typeof object.value === 'string' ? own(TEXT_METHODS, name)?.(object.value, call) : undefined;
  }
  const owner = object?.kind === 'unknown' ? (object.module?.replace(/^.*\//, '') ?? nameOfType(object)) : '';
  const functions = FUNCTIONS[call.scope.unit.language];
  const isFromVariable = object?.kind === 'unknown' && !object.module;
  return (own(functions, `${owner}.${name}`) ?? (isFromVariable ? undefined : own(functions, name)))?.(call);
}
