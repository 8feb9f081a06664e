import type { Arguments } from '../../evaluate/calls.js';
import { resolve } from '../../evaluate/options.js';
import { UNSEEN, type Closure, type Known } from '../../evaluate/values.js';
import type { Expression, FunctionSyntax } from '../syntax.js';

function overloadsOf(closure: Closure): Closure[] {
  const { syntax, owner, scope } = closure;
  const siblings = owner?.statics.fields ?? scope.variables;
  const overloads = [closure];
  for (let next; (next = siblings.get(`${syntax.name}#${overloads.length + 1}`));) {
    const other = resolve(next.value);
    overloads.push(other.kind === 'closure' ? { ...other, self: closure.self } : closure);
  }
  return overloads;
}

function takes({ parameters }: FunctionSyntax, count: number): boolean {
  const least = parameters.filter(({ fallback, collects }) => !fallback && !collects).length;
  return count >= least && (count <= parameters.length || parameters.some(({ collects }) => collects));
}

/** Texts are what tells most overloads with as many parameters apart. */
function disagrees(type: Expression | undefined, value: Known): boolean {
  const isText = value.kind === 'constant' && typeof value.value === 'string';
  const isOpen = value.kind === 'unknown' || (value.kind === 'constant' && value.value == null);
  return !isOpen && isText !== (type?.kind === 'name' && /^string$/i.test(type.name));
}

/** The overload that takes these arguments. One with a fixed number of parameters comes first, as for a compiler. */
export function overloadFor(closure: Closure, site: Arguments): [Closure, Arguments] {
  const overloads = site.args === UNSEEN ? [] : overloadsOf(closure);
  if (overloads.length < 2) return [closure, site];
  const misfit = ({ syntax: { parameters } }: Closure): number =>
    2 *
      site.args.filter((value, position) =>
        disagrees((parameters[position] ?? parameters.at(-1))?.type, resolve(value)),
      ).length +
    Number(parameters.some(({ collects }) => collects));
  const [best = closure] = overloads
    .filter(({ syntax }) => takes(syntax, site.args.length + (site.named?.fields.size ?? 0)))
    .sort((a, b) => misfit(a) - misfit(b));
  return [best, site];
}
