import { asInstanceOf, zeroValue } from '../../evaluate/declared-types.js';
import { evaluateLater } from '../../evaluate/expressions.js';
import { member } from '../../evaluate/members.js';
import { resolve } from '../../evaluate/options.js';
import type { Scope } from '../../evaluate/scope.js';
import { UNDEFINED, type Class, type Struct, type Value } from '../../evaluate/values.js';
import { textAt, type Expression } from '../syntax.js';

const MAX_EMBEDDING = 4;

/** Such a field is nil when it is left out. Any other pointer may be set by code that was not run. */
const SUBSCHEMA_POINTER = /^\w+\s+\*[\w.]*(Schema|Property|Items?)\b/;

function omittedField(name: string, type: Expression, instance: Struct, scope: Scope): Value {
  if (instance.isOpen) return asInstanceOf({ kind: 'unknown', name, of: instance }, evaluateLater(type, scope));
  const zero = type.kind === 'name' || type.kind === 'index' ? zeroValue(type, scope.child()) : UNDEFINED;
  // Kept, so that what is added to an empty slice or map stays.
  if (zero.kind === 'list' || zero.kind === 'struct') instance.fields.set(name, { value: zero });
  return zero;
}

/** A method, a field that the literal left out, or a member of an embedded struct. */
export function goMember({ syntax, scope }: Class, key: string, instance: Struct, depth = 0): Value | undefined {
  const method = scope.lookUp(`${syntax.name}.${key}`);
  if (method) return method;
  const field = syntax.members.find(({ name }) => name === key);
  if (field?.type)
    return !instance.isOpen && SUBSCHEMA_POINTER.test(textAt(field.at))
      ? UNDEFINED
      : omittedField(key, field.type, instance, scope);
  for (const { name, isEmbedded } of depth < MAX_EMBEDDING ? syntax.members : []) {
    const inner = isEmbedded ? resolve(member(instance, name, scope)) : undefined;
    if (inner?.kind !== 'struct') continue;
    const hasIt =
      inner.fields.has(key) || (inner.type?.kind === 'class' && goMember(inner.type, key, inner, depth + 1));
    if (hasIt) return member(inner, key, scope);
  }
  return undefined;
}
