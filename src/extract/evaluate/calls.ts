import { appendTo } from '../../base/group-by.js';
import type { CallSyntax } from '../languages/syntax.js';
import { instantiate } from './classes.js';
import { callClosure } from './closures.js';
import { evaluate, evaluateAll, evaluateEntries } from './expressions.js';
import { callLibrary } from './library/index.js';
import type { Call } from './machine.js';
import { asObject, member } from './members.js';
import { either, optionsOf, presentOptions } from './options.js';
import { canWait, isUnknownInput } from './postponing.js';
import type { Scope } from './scope.js';
import { force, isNothing, UNKNOWN, type Known, type Value } from './values.js';

export type Arguments = Omit<Call, 'callee' | 'name' | 'writtenName'> & { name?: string };

function calledName(callee: CallSyntax['callee']): string {
  if (callee.kind === 'index') return calledName(callee.target);
  if (callee.kind === 'call') return calledName(callee.callee);
  return callee.kind === 'member' ? callee.key : callee.kind === 'name' ? callee.name : '';
}

/** A method that the object does not hold as data is one of the language's own, like a dictionary's `items`. */
function methodOf(receiver: Value, key: string, scope: Scope): Value {
  return either(
    presentOptions(receiver).map((option): Value => {
      const object = asObject(option, scope);
      const method = force(member(object, key, scope));
      const isData = method.kind === 'constant' || method.kind === 'list' || method.kind === 'struct';
      return isData ? { kind: 'unknown', name: key, of: object } : method;
    }),
  );
}

export function evaluateCall({ callee, args, named, at }: CallSyntax, scope: Scope, isForEffect = false): Value {
  const name = calledName(callee);
  const target = evaluate(callee.kind === 'member' ? callee.target : callee, scope);
  const site: Arguments = {
    name,
    receiver: callee.kind === 'member' ? target : undefined,
    args: evaluateAll(args, scope),
    named: named?.length ? evaluateEntries(named, scope) : undefined,
    isForEffect,
    scope,
    at,
  };
  const call = (): Value => invoke(site.receiver ? methodOf(target, name, scope) : target, site);
  if (!canWait(target, site, isForEffect)) return call();
  const result = { ...scope.machine.later(call), isDoubtful: [target, ...site.args].some(isUnknownInput) };
  appendTo(scope.machine.postponed, name, result);
  return result;
}

export function invoke(callee: Value, site: Arguments): Value {
  const options = optionsOf(callee).filter((option) => !isNothing(option));
  if (options.length <= 1) return options[0] ? invokeKnown(options[0], site) : UNKNOWN;
  return site.scope.machine.conditions.choose(options.map((option) => () => invokeKnown(option, site)));
}

function modelled(call: Call): Value | undefined {
  for (const model of call.scope.semantics.models) {
    const result = model(call);
    if (result) return result;
  }
  return undefined;
}

function invokeKnown(callee: Known, site: Arguments): Value {
  const { machine } = site.scope;
  const ownName = callee.kind === 'unknown' ? callee.name : 'syntax' in callee ? callee.syntax.name : undefined;
  const { name: writtenName = '', receiver, args, named, isForEffect, scope, at } = site;
  const call: Call = {
    callee,
    name: ownName ?? writtenName,
    writtenName,
    receiver,
    args,
    named,
    isForEffect,
    scope,
    at,
  };
  return machine.step<Value>(UNKNOWN, () => {
    const observed = machine.observer.called(call) ?? modelled(call);
    if (observed) return observed;
    if (callee.kind === 'closure') return callClosure(callee, site);
    if (callee.kind === 'class') return instantiate(callee, site);
    const { callKey } = scope.semantics;
    const method = callee.kind === 'struct' && callKey ? force(member(callee, callKey, scope)) : undefined;
    if (method?.kind === 'closure') return callClosure(method, site);
    if (callee.kind !== 'unknown') return UNKNOWN;
    return callLibrary(call) ?? { ...callee, isParameter: false, args: site.args, named: site.named };
  });
}
