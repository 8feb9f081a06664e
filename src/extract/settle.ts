// Decides which sightings are packs of the catalog, and which registrations could not be read.
import { appendTo } from './evaluate/machine.js';
import { optionsOf, resolve } from './evaluate/options.js';
import { isNothing, type Known } from './evaluate/values.js';
import { contains, type Place } from './languages/syntax.js';
import type { Sighting, Sightings } from './sightings.js';

/** A sighting whose name is known. */
export interface Named extends Sighting {
  name: string;
  /** Where a reader would look for it. */
  at: Place;
}

export interface Unread {
  at: Place;
  reason: string;
}

export interface Project {
  isInGlobs(at: Place): boolean;
  /** Whether nothing in the project refers to this function. */
  isUnused(name: string, at: Place): boolean;
}

const MAX_MOUNTS = 8;

export const isRegistration = ({ role }: Sighting): boolean => role === 'registered' || role === 'handed';

function prefixOf({ definition }: Sighting, { mounts }: Sightings): string {
  let [prefix, server] = ['', definition.server && resolve(definition.server)];
  for (let depth = 0; server && mounts.has(server) && depth < MAX_MOUNTS; depth += 1) {
    const mount = mounts.get(server)!;
    [prefix, server] = [mount.prefix + prefix, mount.parent];
  }
  return prefix;
}

function namesOf(sighting: Sighting, sightings: Sightings, project: Project): Named[] {
  const { name, at: own } = sighting.definition;
  const names = optionsOf(name)
    .filter((option) => option.kind === 'constant')
    .filter(({ value }) => typeof value === 'string' && value !== '');
  return names.map(({ value, at }) => ({
    ...sighting,
    name: prefixOf(sighting, sightings) + String(value),
    at: at && !contains(own, at) && project.isInGlobs(at) ? at : own,
    isGuardedDirectly: names.length > 1 || sighting.isGuardedDirectly,
  }));
}

/** A name that is only passed along, as in `register(tool.name, …)`, from a table that may be read elsewhere. */
function isRelayed(sighting: Sighting): boolean {
  const isCopy = (name: Known): boolean =>
    isNothing(name) ||
    (name.kind === 'constant' && name.value === '') ||
    (name.kind === 'unknown' &&
      !name.sketch &&
      (/^(tool_?)?name$/i.test(name.name ?? '') ? name.of !== undefined || !name.isParameter : false)) ||
    (name.kind === 'unknown' && isRegistration(sighting) && Boolean(name.isParameter));
  return sighting.definition.isCopy || optionsOf(sighting.definition.name).every(isCopy);
}

interface Evidence {
  registered: Set<string>;
  /** Some registration takes what could not be followed, so anything that looks like a tool may be one. */
  hasGaps: boolean;
  /** Some tool that was guessed is registered under its own name. */
  guessesHold: boolean;
  /** The kinds of which some declaration is seen to be registered. */
  followedKinds: Set<string>;
}

function belongs(sighting: Named, evidence: Evidence, project: Project): boolean {
  const { role, name, definition, origin, site } = sighting;
  if (isRegistration(sighting)) return true;
  if (evidence.registered.has(name)) return true;
  if (role === 'guessed') {
    // One that a registering loop passed over is served on some other setting.
    return (
      evidence.hasGaps ||
      evidence.registered.size === 0 ||
      (evidence.guessesHold && Boolean(definition.object?.wasIterated))
    );
  }
  const isFollowed = evidence.followedKinds.has(definition.kind);
  const isRenamed =
    !isFollowed &&
    [...evidence.registered].some((other) => other.endsWith(name) && /[_.:-]$/.test(other.slice(0, -name.length)));
  return !isRenamed && !(isFollowed && !evidence.hasGaps && origin && project.isUnused(origin, site));
}

function opaqueSites(sightings: Sightings, named: Named[], project: Project): Place[] {
  const registries = new Set(named.flatMap(({ role, definition }) => (role === 'handed' ? definition.server : [])));
  return sightings.opaque
    .filter(({ site, registry }) => project.isInGlobs(site) && (!registry || registries.has(registry)))
    .map(({ site }) => site);
}

/** The sightings of each pack in order, and what could not be read. */
export function settle(sightings: Sightings, project: Project): { packs: Map<string, Named[]>; unread: Unread[] } {
  const [named, nameless]: [Named[], Sighting[]] = [[], []];
  for (const sighting of sightings.all) {
    const names = namesOf(sighting, sightings, project);
    const isOurs = [sighting.site, ...names.map(({ at }) => at)].some(project.isInGlobs);
    if (isOurs) named.push(...names);
    if (isOurs && names.length === 0 && sighting.role !== 'guessed') nameless.push(sighting);
  }
  const understood = new Set(named.map(({ site }) => site));
  // A wrapper that was also run with no caller shows a gap that its callers have filled.
  const isFilled = ({ site, definition }: Sighting): boolean =>
    understood.has(site) && optionsOf(definition.name).some((name) => name.kind === 'unknown' && name.isParameter);
  const relays = nameless
    .filter((one) => isRegistration(one) && isRelayed(one) && !isFilled(one))
    .map(({ site }) => site);
  const gaps = [...relays, ...opaqueSites(sightings, named, project)];
  const registered = new Set(named.filter(isRegistration).map(({ name }) => name));
  const served = named.filter((sighting) => !isRegistration(sighting) && registered.has(sighting.name));
  const evidence: Evidence = {
    registered,
    hasGaps: gaps.length > 0,
    guessesHold: served.some(({ role }) => role === 'guessed'),
    followedKinds: new Set(served.filter(({ role }) => role === 'declared').map(({ definition }) => definition.kind)),
  };

  const packs = new Map<string, Named[]>();
  for (const sighting of named) if (belongs(sighting, evidence, project)) appendTo(packs, sighting.name, sighting);

  // A gap is accounted for by the packs that were declared and not seen to reach any server.
  const isAccountedFor = [...packs.values()].some(
    (group) =>
      !group.some(({ role }) => role === 'registered') &&
      (group[0]!.definition.kind === 'tool' || !group.some(isRegistration)),
  );
  const unread = [
    ...nameless
      .filter((sighting) => !isRelayed(sighting))
      .map(({ definition, site }) => ({
        at: project.isInGlobs(definition.at) ? definition.at : site,
        reason: 'the name is built at run time',
      })),
    ...(isAccountedFor ? [] : gaps.map((at) => ({ at, reason: 'what is registered here is known only at run time' }))),
  ];
  return { packs, unread };
}
