import { wildcardMatcher } from '../base/wildcard.js';
import type { Catalog, Pack } from '../catalog/model.js';
import { mayCall } from '../mcp/permission.js';
import { allSteps, type Recipe } from './model.js';
import type { Project } from './wiring-verdicts.js';

/** Why a recipe must not run on this server, if it must not. `listed` is what the server says of its tools. */
export function whyNotRun(recipe: Recipe, listed: Catalog, { config, catalog }: Project): string | undefined {
  const find = ({ packs }: Catalog, name: string): Pack | undefined => packs.find((pack) => pack.name === name);
  const names = [...new Set(allSteps(recipe).map(({ pack }) => pack))];
  const refused = names.filter((name) => !mayCall(name, config.live, find(listed, name), find(catalog, name)));
  if (refused.length > 0) {
    const verb = refused.length === 1 ? 'is' : 'are';
    return `it calls ${refused.join(', ')}, which ${verb} neither read-only nor in live.allow`;
  }
  const existsAtRunTime = wildcardMatcher(config.allow);
  const absent = names.find(
    (name) => !find(listed, name) && (find(catalog, name)?.conditional || existsAtRunTime(name)),
  );
  return absent && `it calls ${absent}, which this server does not offer`;
}
