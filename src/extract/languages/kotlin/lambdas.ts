// Kotlin's lambdas and functions with a receiver, which its builders are made of.
import { own } from '../../../base/json.js';
import { perObject } from '../../../base/remember.js';
import { invoke, type Arguments } from '../../evaluate/calls.js';
import { callClosure } from '../../evaluate/closures.js';
import { callLibrary } from '../../evaluate/library/index.js';
import type { Call, Machine } from '../../evaluate/machine.js';
import { resolve, textOf } from '../../evaluate/options.js';
import type { CallModel } from '../../evaluate/semantics.js';
import { list, struct, UNKNOWN, type Closure, type Known, type Value } from '../../evaluate/values.js';
import { announced, library, named } from '../compiled/library.js';
import { overloadFor } from '../compiled/overloads.js';
import { classBehind, scopeOfReceiver } from '../compiled/scopes.js';

/** A lambda after the brackets goes to the last parameter, whichever others are left out or named. */
export function withTrailingLambda(closure: Closure, written: Arguments): [Closure, Arguments] {
  const [chosen, site] = overloadFor(closure, written);
  const [block, last] = [site.args.at(-1), chosen.syntax.parameters.at(-1)?.target];
  if (block?.kind !== 'closure' || last?.kind !== 'name' || site.named?.fields.has(last.name)) return [chosen, site];
  const fields = new Map([...(site.named?.fields ?? []), [last.name, { value: block }]]);
  return [chosen, { ...site, args: site.args.slice(0, -1), named: { ...struct(), fields } }];
}

/** The objects being built, innermost last. A `put` with no receiver goes to the last, from any depth of helpers. */
const receiversOf = perObject<Machine, [], Known[]>(() => []);

function runOn(receiver: Known, { args, scope, at }: Call, lambda = args.at(-1)): Value {
  const [receivers, block] = [receiversOf(scope.machine), resolve(lambda)];
  if (block.kind !== 'closure') {
    if (receiver.kind === 'struct') receiver.isOpen = true;
    return UNKNOWN;
  }
  receivers.push(receiver);
  const inner = classBehind(receiver) ? scopeOfReceiver(receiver, block.scope) : block.scope;
  const result = invoke({ ...block, scope: inner }, { args: [receiver], scope, at });
  receivers.pop();
  return result;
}

function built(receiver: Known, call: Call): Known {
  runOn(receiver, call);
  return receiver;
}

const object = (call: Call): Known => built(announced(struct(), call), call);
const array = (call: Call): Known => built(list([]), call);

const BUILDERS: Record<string, (call: Call) => Known> = {
  ...named('buildJsonObject buildMap putJsonObject addJsonObject', object),
  ...named('buildJsonArray buildList putJsonArray addJsonArray', array),
};

export const jsonBuilder: CallModel = (call) => {
  const { callee, name, args, scope } = call;
  if (callee.kind !== 'unknown') return undefined;
  const inner = own(BUILDERS, name)?.(call);
  const method = /^(put|add)(All$|$|(?=Json))/.exec(name)?.[0];
  const receiver = call.receiver && !inner ? undefined : receiversOf(scope.machine).at(-1);
  if (!method || !receiver) return inner;
  const given = inner ? [...args.slice(0, -1), inner] : args;
  return callLibrary({ ...call, callee: { kind: 'unknown', name: method, of: receiver }, name: method, args: given });
};

/** A call to a library's helper within a builder may add to it. */
export const unknownHelper: CallModel = ({ callee, name, args, receiver, scope }) => {
  const building = receiversOf(scope.machine).at(-1);
  const isHelper = callee.kind === 'unknown' && !receiver && /^[a-z]/.test(name) && !own(library.functions, name);
  if (isHelper && building?.kind === 'struct' && !building.type && textOf(args[0])) building.isOpen = true;
  return undefined;
};

export const scopeFunction: CallModel = (call) => {
  const { callee, name, receiver, args, scope, at } = call;
  if (callee.kind !== 'unknown' || args.at(-1)?.kind !== 'closure') return undefined;
  const subject = receiver ? resolve(receiver) : UNKNOWN;
  if (name === 'apply') return built(subject, call);
  if (name === 'with') return runOn(resolve(args[0]), call);
  if (name === 'run' && receiver) return runOn(subject, call);
  if (!/^(let|also|run|lazy|runBlocking)$/.test(name)) return undefined;
  const result = invoke(args.at(-1)!, { args: [receiver ?? UNKNOWN], scope, at });
  return name === 'also' ? subject : result;
};

/** `server.addBirdTools()`, where that is a function or a lambda of the project that takes a receiver. */
export const extension: CallModel = (call) => {
  const { callee, receiver, writtenName, scope } = call;
  const declared = callee.kind === 'unknown' && receiver ? resolve(scope.lookUp(writtenName)) : undefined;
  if (declared?.kind !== 'closure') return undefined;
  if (!declared.syntax.name) return runOn(resolve(receiver), call, declared);
  if (!declared.syntax.attributes?.some(({ name }) => name === 'extension')) return undefined;
  return callClosure(declared.owner ? declared : { ...declared, self: receiver }, call);
};
