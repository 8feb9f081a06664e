// `f.call(self, a, b)` and `f.apply(self, [a, b])` are calls of `f`.
import { invoke } from '../evaluate/calls.js';
import { itemsOf } from '../evaluate/options.js';
import type { CallModel } from '../evaluate/semantics.js';

export const indirect: CallModel = ({ callee, name, args: [self, ...rest], scope, at }) => {
  const target = callee.kind === 'unknown' && (name === 'call' || name === 'apply') ? callee.of : undefined;
  const isFunction =
    target?.kind === 'closure' || (target?.kind === 'unknown' && /tool/i.test(target.name ?? '') && !target.args);
  if (!target || !isFunction) return undefined;
  const args = name === 'call' ? rest : rest.flatMap(itemsOf);
  return invoke(target.kind === 'closure' ? { ...target, self } : target, { args, scope, at });
};
