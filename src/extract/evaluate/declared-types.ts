// What declared types tell about values.
import { collectionOf } from '../languages/go/types.js';
import type { Expression } from '../languages/syntax.js';
import { evaluateLater } from './expressions.js';
import { resolve } from './options.js';
import type { Scope } from './scope.js';
import { constant, force, isDoubtful, lazy, list, struct, UNKNOWN } from './values.js';
import type { Known, Value } from './values.js';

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

/** The declared type of what is otherwise unknown is enough to find its methods. */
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
