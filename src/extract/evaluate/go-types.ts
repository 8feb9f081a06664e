// What Go's declared types tell about values: zero values, methods, and the fields of embedded structs.
import { collectionOf } from '../languages/go/types.js';
import { textAt, type Expression } from '../languages/syntax.js';
import { evaluateLater } from './expressions.js';
import { member } from './members.js';
import { resolve } from './options.js';
import type { Scope } from './scope.js';
import { constant, force, isDoubtful, lazy, list, struct, UNDEFINED, UNKNOWN } from './values.js';
import type { Class, Known, Struct, Value } from './values.js';

const MAX_EMBEDDING = 4;

/** Such a field is nil when it is left out. Any other pointer may be set by code that was not run. */
const SUBSCHEMA_POINTER = /^\w+\s+\*[\w.]*(Schema|Property|Items?)\b/;

/** Whether a type is another name for a map. */
export function isMapType(type: Known): boolean {
  if (type.kind === 'class') return Boolean(collectionOf(type.syntax.underlying)?.isMap);
  return type.kind === 'unknown' && type.name === 'map';
}

export function zeroValue(typeSyntax: Expression, scope: Scope): Value {
  const written = typeSyntax.kind === 'index' ? typeSyntax.target : typeSyntax;
  const name = written.kind === 'name' ? written.name : '';
  if (name === '[]') return list([]);
  if (name === 'map') return struct();
  // A plain variable of a package is there to be set at start-up.
  if (scope.isTopLevel) return asInstanceOf(UNKNOWN, evaluateLater(typeSyntax, scope));
  if (name === 'string') return constant('');
  if (name === 'bool') return constant(false);
  return /^(u?int|float)\d*$/.test(name) ? constant(0) : asInstanceOf(UNKNOWN, evaluateLater(typeSyntax, scope));
}

/** Go declares the type of what is otherwise unknown, and that is enough to find its methods. */
export function asInstanceOf(value: Value, type: Value): Value {
  if (value.kind !== 'unknown' && value.kind !== 'lazy') return value;
  if (value.kind === 'unknown' && (value.args || value.sketch)) return value;
  const typed = lazy(() => {
    const known = force(value);
    const declared = known.kind === 'unknown' ? resolve(type) : undefined;
    const isStruct = declared?.kind === 'class' && !declared.syntax.underlying;
    return isStruct ? { ...struct(), type: declared, isOpen: true } : known;
  });
  return { ...typed, isDoubtful: value.kind === 'unknown' || isDoubtful(value) };
}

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
