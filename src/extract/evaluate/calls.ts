import { LIMITS } from '../../base/limits.js';
import type { CallSyntax, FunctionSyntax, Parameter } from '../languages/syntax.js';
import { asInstanceOf, instantiate } from './classes.js';
import { newFrame } from './conditions.js';
import { evaluate, evaluateAll, evaluateEntries, evaluateLater } from './expressions.js';
import { callLibrary, MUTATORS } from './library/index.js';
import { appendTo, type Call } from './machine.js';
import { member } from './members.js';
import { either, optionsOf, resolve } from './options.js';
import { declare } from './patterns.js';
import type { Scope } from './scope.js';
import { execute } from './statements.js';
import { force, isDoubtful, isNothing, list, MORE, struct, UNDEFINED, UNKNOWN } from './values.js';
import type { Class, Closure, Known, Value } from './values.js';

export type Arguments = Omit<Call, 'callee' | 'name' | 'writtenName'> & { name?: string };

/** Recursion under conditions that are not known would never end by itself. */
const MAX_UNDECIDED_RECURSION = 3;

const MAX_THUNK_LENGTH = 600;

const LOGGING = /^(log|debug|info|warn(ing)?|error|f?print(ln)?)f?$/i;

/** The arguments of a call that was not seen. */
export const UNSEEN: Value[] = [MORE];

export function createClosure(syntax: FunctionSyntax, scope: Scope, owner?: Class): Closure {
  const closure: Closure = { kind: 'closure', syntax, scope, owner, attributes: struct() };
  const { machine } = scope;
  // A short closure with no data for parameters takes it from where it was made, so each one may register another pack.
  const isThunk = syntax.parameters.length <= 1 && syntax.at.end - syntax.at.start <= MAX_THUNK_LENGTH;
  const identity = isThunk ? closure.attributes : syntax;
  if (!owner && !machine.started.has(identity)) {
    machine.offer({
      name: syntax.name,
      at: syntax.at,
      hasRun: () => machine.started.has(identity),
      isSpent: () => machine.started.has(syntax) && !machine.givenData.has(syntax),
      run: () => callClosure(closure, { args: UNSEEN, scope, at: syntax.at }),
    });
  }
  return closure;
}

function calledName(callee: CallSyntax['callee']): string {
  if (callee.kind === 'index') return calledName(callee.target);
  if (callee.kind === 'call') return calledName(callee.callee);
  return callee.kind === 'member' ? callee.key : callee.kind === 'name' ? callee.name : '';
}

/** A method that the object does not hold as data is one of the language's own, like a dictionary's `items`. */
function methodOf(receiver: Value, key: string, scope: Scope): Value {
  const options = optionsOf(receiver);
  const present = options.filter((option) => !isNothing(option));
  return either(
    (present.length > 0 ? present : options).map((object): Value => {
      const method = force(member(object, key, scope));
      const isData = method.kind === 'constant' || method.kind === 'list' || method.kind === 'struct';
      return isData ? { kind: 'unknown', name: key, of: object } : method;
    }),
  );
}

function isUnknownInput(value: Value): boolean {
  const known = value.kind === 'lazy' ? (value.result ?? value) : value;
  return isDoubtful(known) || known.kind === 'unknown' || (known.kind === 'struct' && known.isOpen);
}

/** Whether an argument, as far as it has been computed, is something that a pack could be made from. */
function isData(value: Value): boolean {
  const known = value.kind === 'lazy' ? value.result : value;
  if (known?.kind === 'constant') return typeof known.value === 'string' && known.value !== '';
  return known?.kind === 'list' || known?.kind === 'class' || (known?.kind === 'struct' && !known.isOpen);
}

function canWait(target: Value, { name = '', args, scope }: Arguments, isForEffect: boolean): boolean {
  if (LOGGING.test(name)) return true;
  if (!name || MUTATORS.has(name) || scope.machine.observer.watches(name)) return false;
  if ((isForEffect || scope.isTopLevel) && args.some(isStructured)) return false;
  if (target.kind === 'lazy' || target.kind === 'namespace') return true;
  if (target.kind === 'class') return !target.self && !isForEffect;
  if (target.kind === 'closure') return !isForEffect || (target.scope.isTopLevel && !args.some(isData));
  return !isForEffect && ((target.kind === 'struct' && target.type !== undefined) || args.some(isDoubtful));
}

const isStructured = ({ kind }: Value): boolean => kind === 'struct' || kind === 'list' || kind === 'closure';

/**
 * Most of a program has no bearing on its catalog, so a call waits until its result is needed.
 * It is made at once only if it may register something, or may change what it is given.
 */
export function evaluateCall({ callee, args, named, at }: CallSyntax, scope: Scope, isForEffect = false): Value {
  const name = calledName(callee);
  const target = evaluate(callee.kind === 'member' ? callee.target : callee, scope);
  const site: Arguments = {
    name,
    receiver: callee.kind === 'member' ? target : undefined,
    args: evaluateAll(args, scope),
    named: named?.length ? evaluateEntries(named, scope) : undefined,
    scope,
    at,
  };
  const call = (): Value => invoke(site.receiver ? methodOf(target, name, scope) : target, site);
  const inputs = [target, ...site.args];
  if (!canWait(target, site, isForEffect)) return call();
  const result = { ...scope.machine.later(call), isDoubtful: inputs.some(isUnknownInput) };
  appendTo(scope.machine.postponed, name, result);
  return result;
}

export function invoke(callee: Value, site: Arguments): Value {
  const options = optionsOf(callee).filter((option) => !isNothing(option));
  if (options.length <= 1) return options[0] ? invokeKnown(options[0], site) : UNKNOWN;
  return site.scope.machine.conditions.choose(options.map((option) => () => invokeKnown(option, site)));
}

function invokeKnown(callee: Known, site: Arguments): Value {
  const { machine } = site.scope;
  const ownName = callee.kind === 'unknown' ? callee.name : 'syntax' in callee ? callee.syntax.name : undefined;
  const { name: writtenName = '', receiver, args, named, scope, at } = site;
  const call: Call = { callee, name: ownName ?? writtenName, writtenName, receiver, args, named, scope, at };
  return machine.step<Value>(UNKNOWN, () => {
    const observed = machine.observer.called(call);
    if (observed) return observed;
    if (callee.kind === 'closure') return callClosure(callee, site);
    if (callee.kind === 'class') return instantiate(callee, site);
    if (callee.kind !== 'unknown') return UNKNOWN;
    return callLibrary(call) ?? { ...callee, isParameter: false, args: site.args, named: site.named };
  });
}

/** Go passes the results of `g` on as the arguments of `f(g())`. */
function positionalArguments({ syntax, scope }: Closure, args: Value[]): Value[] {
  if (scope.unit.language !== 'go' || args.length !== 1 || syntax.parameters.length < 2) return args;
  const results = resolve(args[0]);
  if (results.kind === 'list' && results.isTuple) return results.items;
  return results.kind === 'unknown' && !syntax.parameters[1]!.collects ? [args[0]!, MORE] : args;
}

function argumentFor({ target, fallback, collects }: Parameter, rest: Value[], site: Arguments, scope: Scope): Value {
  if (collects === 'positional') return list(rest.splice(0));
  const name = target.kind === 'name' ? target.name : undefined;
  const given = rest[0] === MORE ? undefined : rest.shift();
  const value = given ?? (name === undefined ? undefined : site.named?.fields.get(name)?.value);
  const isMissing = !value || (value.kind === 'constant' && value.value === undefined);
  if (!isMissing) return value;
  if (rest[0] !== MORE && !site.named?.isOpen) return fallback ? evaluate(fallback, scope) : UNDEFINED;
  const unseen: Value = { kind: 'unknown', name, isParameter: true };
  // With no caller in sight, a default text, such as a prefix for names, is what most callers get.
  return fallback?.kind === 'literal' && typeof fallback.value === 'string' ? evaluate(fallback, scope) : unseen;
}

function bindParameters(closure: Closure, site: Arguments): Scope {
  const { syntax, self, owner, typeArguments } = closure;
  const scope = closure.scope.child();
  const isGo = scope.unit.language === 'go';
  const typed = (value: Value, type: Parameter['type']): Value =>
    isGo && type ? asInstanceOf(value, evaluateLater(type, scope)) : value;
  syntax.typeParameters?.forEach((name, position) => scope.define(name, typeArguments?.[position] ?? UNKNOWN));
  if (syntax.receiver) scope.define(syntax.receiver.name, typed(self ?? UNKNOWN, syntax.receiver.type));
  const base = owner && resolve(owner.bases[0]);
  if (base)
    scope.define(
      'super',
      base.kind === 'class' ? { ...base, self } : { kind: 'unknown', name: 'super', of: resolve(self) },
    );

  const rest = [...positionalArguments(closure, site.args)];
  const names = syntax.parameters.map(({ target }) => (target.kind === 'name' ? target.name : ''));
  for (const parameter of syntax.parameters) {
    if (parameter.collects === 'named') {
      const others = [...(site.named?.fields ?? [])].filter(([key]) => !names.includes(key));
      const isOpen = Boolean(site.named?.isOpen) || site.args === UNSEEN;
      declare(parameter.target, { ...struct(others.map(([key, { value }]) => [key, value])), isOpen }, scope);
    } else {
      const value = argumentFor(parameter, rest, site, scope);
      declare(parameter.target, parameter.collects ? value : typed(value, parameter.type), scope);
    }
  }
  return scope;
}

export function callClosure(closure: Closure, site: Arguments): Value {
  const { syntax } = closure;
  const { machine } = closure.scope;
  const { conditions, stack } = machine;
  const undecided = stack.filter((active) => active.syntax === syntax && active.guard !== conditions.guard).length;
  if (machine.isExhausted || stack.length >= LIMITS.sourceCallDepth || undecided >= MAX_UNDECIDED_RECURSION)
    return UNKNOWN;
  machine.started.add(syntax).add(closure.attributes);
  if (closure.self) machine.methodsCalled.get(closure.self)?.add(syntax);
  stack.push({ syntax, guard: conditions.guard });
  const takesDefaults = site.args !== UNSEEN && site.args.length < syntax.parameters.length;
  const frame = newFrame(!site.named && !takesDefaults && site.args.every(isUnknownInput));

  frame.isSearch = site.args === UNSEEN;
  const exit = conditions.within(conditions.guard, frame, () => execute(syntax.body(), bindParameters(closure, site)));
  stack.pop();
  if (site.named || site.args.some(isData)) machine.givenData.add(syntax);
  return either(exit ? frame.returns : [...frame.returns, UNDEFINED]);
}
