import { LIMITS } from '../../base/limits.js';
import { YIELDED, type FunctionSyntax, type Parameter } from '../languages/syntax.js';
import type { Arguments } from './calls.js';

import { newFrame, type Frame } from './conditions.js';
import { evaluate, evaluateLater } from './expressions.js';
import { asInstanceOf } from './declared-types.js';
import type { Machine } from './machine.js';
import { either, resolve } from './options.js';
import { declare } from './patterns.js';
import { isData, isUnknownInput } from './postponing.js';
import type { Scope } from './scope.js';
import { execute } from './statements.js';
import { list, MORE, struct, UNDEFINED, UNKNOWN, UNSEEN, type Class, type Closure, type Value } from './values.js';

/** Recursion under conditions that are not known would never end by itself. */
const MAX_UNDECIDED_RECURSION = 3;

/** A longer closure is a handler, which is not worth running once for each tool. */
const MAX_THUNK_LENGTH = 600;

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

function positionalArguments({ syntax, scope }: Closure, args: Value[]): Value[] {
  if (!scope.semantics.spreadsResults || args.length !== 1 || syntax.parameters.length < 2) return args;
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
  const isLeftOut = rest[0] !== MORE && !site.named?.isOpen;
  if (isLeftOut && fallback) return evaluate(fallback, scope);
  if (isLeftOut && scope.semantics.argumentsAreOptional) return UNDEFINED;
  const unseen: Value = { kind: 'unknown', name, isParameter: true };
  // With no caller in sight, a default text, such as a prefix for names, is what most callers get.
  return fallback?.kind === 'literal' && typeof fallback.value === 'string' ? evaluate(fallback, scope) : unseen;
}

/** What Python's `**kwargs` receives. */
function otherNamedArguments({ parameters }: FunctionSyntax, { args, named }: Arguments): Value {
  const taken = parameters.map(({ target }) => (target.kind === 'name' ? target.name : ''));
  const others = [...(named?.fields ?? [])].filter(([key]) => !taken.includes(key));
  return {
    ...struct(others.map(([key, { value }]) => [key, value])),
    isOpen: Boolean(named?.isOpen) || args === UNSEEN,
  };
}

function superOf(owner: Class, self: Value | undefined): Value {
  const base = resolve(owner.bases[0]);
  return base.kind === 'class' ? { ...base, self } : { kind: 'unknown', name: 'super', of: resolve(self) };
}

function bindParameters(closure: Closure, site: Arguments): Scope {
  const { syntax, self, owner, typeArguments } = closure;
  const scope = owner ? closure.scope.within(self ?? owner) : closure.scope.child();
  const typed = (value: Value, type: Parameter['type']): Value =>
    type && scope.semantics.trustsDeclaredTypes ? asInstanceOf(value, evaluateLater(type, scope)) : value;
  syntax.typeParameters?.forEach((name, position) => scope.define(name, typeArguments?.[position] ?? UNKNOWN));
  if (syntax.receiver) scope.define(syntax.receiver.name, typed(self ?? UNKNOWN, syntax.receiver.type));
  if (owner) scope.define('super', superOf(owner, self));

  const rest = [...positionalArguments(closure, site.args)];
  for (const parameter of syntax.parameters) {
    const { target, type, collects } = parameter;
    const value = collects === 'named' ? otherNamedArguments(syntax, site) : argumentFor(parameter, rest, site, scope);
    declare(target, collects ? value : typed(value, type), scope);
  }
  return scope;
}

function isWithinBudget(syntax: FunctionSyntax, site: Arguments, machine: Machine): boolean {
  const { stack, conditions } = machine;
  const undecided = stack.filter((active) => active.syntax === syntax && active.guard !== conditions.guard);
  return (
    machine.canAfford(syntax.at, site) &&
    stack.length < LIMITS.sourceCallDepth &&
    undecided.length < MAX_UNDECIDED_RECURSION
  );
}

function frameFor({ parameters }: FunctionSyntax, { args, named }: Arguments): Frame {
  const isSearch = args === UNSEEN;
  const takesDefaults = !isSearch && args.length < parameters.length;
  return { ...newFrame(), isSearch, isGeneral: !named && !takesDefaults && args.every(isUnknownInput) };
}

export function callClosure(named: Closure, written: Arguments): Value {
  const [closure, site] = named.scope.semantics.overloadFor?.(named, written) ?? [named, written];
  const { syntax, self, attributes } = closure;
  const { machine } = closure.scope;
  if (!isWithinBudget(syntax, site, machine)) return UNKNOWN;
  machine.started.add(syntax).add(attributes);
  if (self) machine.methodsCalled.get(self)?.add(syntax);

  const { conditions, stack } = machine;
  const frame = frameFor(syntax, site);
  stack.push({ syntax, guard: conditions.guard });
  const yielded = syntax.isGenerator ? list([]) : undefined;
  const exit = conditions.within(conditions.guard, frame, () => {
    const scope = bindParameters(closure, site);
    if (yielded) scope.define(YIELDED, yielded);
    return execute(syntax.body(), scope);
  });
  stack.pop();

  if (site.named || site.args.some(isData)) machine.givenData.add(syntax);
  return yielded ?? either(exit ? frame.returns : [...frame.returns, UNDEFINED]);
}
