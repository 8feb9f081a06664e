import { CONSTRUCTOR, contains, type ClassSyntax, type MemberSyntax } from '../languages/syntax.js';
import type { Arguments } from './calls.js';
import { callClosure, createClosure } from './closures.js';

import { evaluate, evaluateLater } from './expressions.js';
import { HANDLER_NAME } from './machine.js';
import { resolve } from './options.js';
import type { Scope } from './scope.js';
import { struct, UNDEFINED, UNKNOWN, UNSEEN } from './values.js';
import type { Class, Closure, Known, Struct, Value } from './values.js';

const MAX_ANCESTORS = 32;

type Field = MemberSyntax & { owner: Class };

/** The class and its bases, nearest first.  */
export function lineageOf(type: Class): Known[] {
  const lineage = new Set<Known>([type]);
  for (const ancestor of lineage) {
    if (ancestor.kind !== 'class' || lineage.size > MAX_ANCESTORS) continue;
    for (const base of ancestor.bases) lineage.add(resolve(base));
  }
  return [...lineage];
}

const classesOf = (type: Class): Class[] => lineageOf(type).filter((ancestor) => ancestor.kind === 'class');

/** Whether all that an instance has is declared in the project. */
export function isSelfContained(type: Class): boolean {
  if (!type.scope.semantics.instancesAreSealed) return false;
  return lineageOf(type).every((ancestor) => ancestor.kind === 'class');
}

/** The members that have a declared type, those of the bases first. */
export function declaredFields(type: Class): Field[] {
  const fields = classesOf(type)
    .toReversed()
    .flatMap((owner) => owner.syntax.members.filter((field) => field.type).map((field) => ({ ...field, owner })));
  return [...new Map(fields.map((field) => [field.name, field])).values()];
}

export function createClass(syntax: ClassSyntax, scope: Scope): Class {
  const { machine } = scope;
  const bases = syntax.bases.map((base) => evaluate(base, scope));
  const type: Class = { kind: 'class', syntax, scope, bases, statics: struct() };
  const body = scope.within(type);
  for (const { name, value, perInstance, at } of syntax.members) {
    if (!value || perInstance) continue;
    const method = value.kind === 'function' ? createClosure(value, scope, type) : undefined;
    const computed = method ?? (value.kind === 'decorated' ? evaluate(value, scope) : evaluateLater(value, body));
    if (computed.kind === 'closure') computed.owner = type;
    else if (scope.semantics.membersSeeEachOther && value.kind === 'literal') body.define(name, computed);
    type.statics.fields.set(name, { value: computed, at });
  }
  if (scope.semantics.typesConstruct) {
    const run = (): Value => instantiate(type, { args: UNSEEN, scope, at: syntax.at });
    machine.offer({ name: syntax.name, at: syntax.at, hasRun: () => machine.started.has(syntax), run });
  }
  return type;
}

/** A method or class attribute, or whatever else the language gives an instance from its type. */
export function inheritedMember(type: Class, key: string, instance?: Struct): Value | undefined {
  const { memberOfType } = type.scope.semantics;
  if (memberOfType) return instance && memberOfType(type, key, instance);
  return classesOf(type)
    .find(({ statics }) => statics.fields.has(key))
    ?.statics.fields.get(key)?.value;
}

function initializeFields({ syntax, scope: outer }: Class, instance: Struct): void {
  outer.machine.started.add(syntax);
  const scope = outer.within(instance);
  scope.define('this', instance);
  for (const { name, value, perInstance, at } of syntax.members) {
    if (!perInstance || !value) continue;
    // Computed late, since a field may read what the constructor of a base class sets.
    const field = value.kind === 'function' ? evaluate(value, scope) : evaluateLater(value, scope);
    instance.fields.set(name, { value: field, at });
  }
}

function construct(type: Class, instance: Struct, site: Arguments): void {
  const constructor = resolve(inheritedMember(type, CONSTRUCTOR));
  if (constructor.kind === 'closure') callClosure({ ...constructor, self: instance }, site);
  // A bare call of a base sets nothing, and must not undo what the instance has.
  else if (type === instance.type || site.args.length > 0 || site.named?.fields.size)
    type.scope.semantics.defaultConstructor?.(instance.type as Class, instance, site);
}

/** Offers each method that was never called on this instance, since each instance may give another pack. */
function offerMethods(type: Class, instance: Struct): void {
  const { machine } = type.scope;
  // A method that makes another instance would otherwise be offered without end.
  if (machine.stack.some(({ syntax }) => contains(type.syntax.at, syntax.at))) return;
  const called = new Set<object>();
  machine.methodsCalled.set(instance, called);
  const methods = new Map(
    classesOf(type)
      .toReversed()
      .flatMap(({ statics }) => [...statics.fields]),
  );
  for (const [name, { value }] of methods) {
    if (value.kind !== 'closure' || name === CONSTRUCTOR || HANDLER_NAME.test(name)) continue;
    const method: Closure = { ...value, self: instance };
    const { at } = value.syntax;
    const run = (): Value => callClosure(method, { args: UNSEEN, scope: type.scope, at });
    machine.offer({ name, at, hasRun: () => called.has(value.syntax), run });
  }
}

export function instantiate(type: Class, site: Arguments): Value {
  const { machine, semantics } = type.scope;
  const isEnum = lineageOf(type).some((ancestor) => ancestor.kind === 'unknown' && /Enum$/.test(ancestor.name ?? ''));
  if (!semantics.typesConstruct || isEnum) return site.args[0] ?? UNKNOWN;
  if (type.self?.kind === 'struct') {
    construct(type, type.self, site);
    return UNDEFINED;
  }
  if (!machine.canAfford(type.syntax.at, site)) return UNKNOWN;
  const instance: Struct = { ...struct(), type, at: site.named ? site.at : type.syntax.at };
  for (const owner of classesOf(type).toReversed()) initializeFields(owner, instance);
  offerMethods(type, instance);
  construct(type, instance, site);
  machine.observer.created(instance, site.scope);
  return instance;
}
