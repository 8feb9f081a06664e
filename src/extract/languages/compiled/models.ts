import { own } from '../../../base/json.js';
import { inheritedMember } from '../../evaluate/classes.js';
import { callClosure } from '../../evaluate/closures.js';
import { resolve } from '../../evaluate/options.js';
import type { CallModel } from '../../evaluate/semantics.js';
import { MAPPER_METHODS } from './library.js';
import { functionBehind } from './scopes.js';

/** A method that shares its name with a field, or the getter that a record or Lombok makes for one. */
export const accessor: CallModel = (call) => {
  const object = call.callee.kind === 'unknown' ? resolve(call.receiver) : undefined;
  if (object?.kind !== 'struct' || !object.type) return undefined;
  const method = object.type.kind === 'class' ? inheritedMember(object.type, call.writtenName) : undefined;
  if (method?.kind === 'closure') return callClosure({ ...method, self: object }, call);
  const key = call.writtenName.replace(/^get(.)/, (_prefix, first: string) => first.toLowerCase());
  return call.args.length === 0 ? object.fields.get(key)?.value : undefined;
};

/** `val schema = schema { … }` calls a function, and not the field. */
export const hiddenByField: CallModel = (call) => {
  const isCallable = call.receiver || call.callee.kind === 'closure' || call.callee.kind === 'class';
  const hidden = isCallable ? undefined : functionBehind(call.writtenName, call.scope);
  return hidden?.kind === 'closure' ? callClosure(hidden, call) : undefined;
};

export const mapper: CallModel = (call) =>
  call.callee.kind === 'unknown' ? own(MAPPER_METHODS, call.name)?.(call) : undefined;

/** A text with gaps is only ever a description, whose margins do not matter. */
export const unindented: CallModel = ({ callee, name }) =>
  callee.kind === 'unknown' && /^trim(Indent|Margin)?$/.test(name) && callee.of?.kind === 'unknown' && callee.of.sketch
    ? callee.of
    : undefined;

/** A map that goes to code which is not followed, or to a method that is not known, may gain fields there. */
export const escaped: CallModel = ({ callee, name, args, scope }) => {
  if (
    callee.kind !== 'unknown' ||
    !/^(add|put|set|with|entry|merge|fill|populate|append|compute|as_\w+_mut)/i.test(name)
  )
    return undefined;
  const { structMethods = {} } = scope.semantics.library;
  const isUnknownMethod = callee.of?.kind === 'struct' && name !== 'set' && !own(structMethods, name);
  const isUnknownHelper = /prop|param|field|arg/i.test(name) && args.length > 0;
  const target = isUnknownMethod ? callee.of : isUnknownHelper ? resolve(args[0]) : undefined;
  if (target?.kind === 'struct' && !target.type) target.isOpen = true;
  return undefined;
};
