import { resolve } from '../evaluate/options.js';
import type { Scope } from '../evaluate/scope.js';
import type { Known } from '../evaluate/values.js';
import { classBehind } from '../languages/compiled/scopes.js';
import type { Place } from '../languages/syntax.js';
import type { Sightings } from '../sightings.js';

export const isAbstract = (holder: Known): boolean =>
  Boolean(classBehind(holder)?.syntax.attributes?.some(({ name }) => /^(abstract|interface|trait)$/.test(name)));

/** An abstract class is run as any other is. What it gives counts only where no subclass ran the same code. */
export function unlessInherited(at: Place, scope: Scope, sightings: Sightings, add: () => void): void {
  if (!['this', 'self'].some((name) => scope.ownerOf(name) && isAbstract(resolve(scope.lookUp(name))))) return add();
  const addLast = scope.machine.bound(() => sightings.all.some(({ site }) => site === at) || add());
  // Twice put off, so that it follows all that is looked at last.
  sightings.afterwards.push(() => sightings.afterwards.push(addLast));
}
