import { optionsOf } from './evaluate/options.js';
import { isNothing, RELAYED_NAME, type Known } from './evaluate/values.js';
import { contains, type Place } from './languages/syntax.js';
import type { Project } from './project.js';
import { isRegistration, type Sighting } from './sightings.js';

/** A sighting whose name is known. */
export interface Named extends Sighting {
  name: string;
  /** Where a reader would look for it. */
  at: Place;
}

/** The key under which a table holds the name of a tool. */
const NAME_KEY = /^([tT]ool_?)?[nN]ame$/;

/** One sighting for each name that it may have. */
export function namesOf(sighting: Sighting, project: Project): Named[] {
  const { name, at: declaredAt } = sighting.definition;
  const names = optionsOf(name)
    .filter((option) => option.kind === 'constant')
    .filter(({ value }) => typeof value === 'string' && value !== '');
  return names.map(({ value, at }) => ({
    ...sighting,
    name: String(value),
    at: at && !contains(declaredAt, at) && project.isInGlobs(at) ? at : declaredAt,
    isGuardedDirectly: names.length > 1 || sighting.isGuardedDirectly,
  }));
}

export const isParameter = (name: Known): boolean => name.kind === 'unknown' && Boolean(name.isParameter);

/** Whether a name that is not known is only passed along, as in `register(tool.name, …)`, and not built here. */
export function isRelayed(sighting: Sighting): boolean {
  const isPassedOn = (name: Known): boolean => {
    if (name.kind === 'constant') return isNothing(name) || name.value === '';
    if (name.kind !== 'unknown') return false;
    const isFromTable = name === RELAYED_NAME || (name.of !== undefined && NAME_KEY.test(name.name ?? ''));
    return isFromTable || (isParameter(name) && isRegistration(sighting));
  };
  return sighting.definition.isCopy || optionsOf(sighting.definition.name).every(isPassedOn);
}
