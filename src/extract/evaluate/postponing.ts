// Most of a program has no bearing on its catalog, so a call waits until its result is needed.
import type { Arguments } from './calls.js';
import { MUTATORS } from './library/index.js';
import { isDoubtful, type Value } from './values.js';

const LOGGING = /^(log|debug|info|warn(ing)?|error|f?print(ln)?)f?$/i;

/** An argument as far as it has been computed. */
const soFar = (value: Value): Value => (value.kind === 'lazy' ? (value.result ?? value) : value);

export function isUnknownInput(value: Value): boolean {
  const known = soFar(value);
  return isDoubtful(known) || known.kind === 'unknown' || (known.kind === 'struct' && known.isOpen);
}

/** Whether an argument is something that a pack could be made from. */
export function isData(value: Value): boolean {
  const known = soFar(value);
  if (known.kind === 'constant') return typeof known.value === 'string' && known.value !== '';
  return known.kind === 'list' || known.kind === 'class' || (known.kind === 'struct' && !known.isOpen);
}

const isStructured = ({ kind }: Value): boolean => kind === 'struct' || kind === 'list' || kind === 'closure';

/**
 * A call cannot wait if it may register something, or may change what it is given.
 * `target` is the function, or the object of a method.
 */
export function canWait(target: Value, { name = '', args, scope }: Arguments, isForEffect: boolean): boolean {
  if (LOGGING.test(name)) return true;
  if (!scope.semantics.callsCanWait) return false;
  if (!name || MUTATORS.has(name) || scope.machine.observer.watches(name)) return false;
  if ((isForEffect || scope.isTopLevel) && args.some(isStructured)) return false;
  switch (target.kind) {
    case 'lazy':
    case 'namespace':
      return true;
    case 'class':
      return !target.self && !isForEffect;
    case 'closure':
      return !isForEffect || (target.scope.isTopLevel && !args.some(isData));
    default:
      return !isForEffect && ((target.kind === 'struct' && target.type !== undefined) || args.some(isDoubtful));
  }
}
