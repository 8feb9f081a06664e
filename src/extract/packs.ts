// The sightings of one name ─▶ its entry in the catalog.
import type { Annotations, JsonSchema, Pack, Side, SourceLocation } from '../catalog/model.js';
import { fieldsIn, itemsOf, proseOf, resolve, textOf } from './evaluate/options.js';
import type { Value } from './evaluate/values.js';
import type { Place } from './languages/syntax.js';
import type { Named } from './naming.js';
import { isUnknownSchema, Reading, unknownSchema } from './schemas/reading.js';
import { isRegistration } from './sightings.js';

const HINTS = ['title', 'readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint'];

export const locationOf = ({ source, start }: Place): SourceLocation => ({
  file: source.file,
  line: source.lineAt(start),
});

/** The last registration wins, unless an earlier one is final, and what it leaves unknown is taken from the declarations. */
export function byAuthority(sightings: Named[]): Named[] {
  const rank = ({ role, definition }: Named): number => {
    if (role === 'declared')
      return definition.kind === 'pack' && !sightings.some(({ role: other }) => other === 'handed') ? 0 : 2;
    return role === 'guessed' ? 3 : 1;
  };
  const [final, others] = [true, false].map((is) =>
    sightings.filter(({ definition }) => Boolean(definition.isFinal) === is),
  );
  return [...final!, ...others!.toReversed()].toSorted((a, b) => rank(a) - rank(b));
}

function annotationsOf(value: Value | undefined): Annotations | undefined {
  const known = resolve(value);
  const { fields } = fieldsIn(known.kind === 'unknown' ? (known.named ?? known) : known);
  const entries = [...fields].flatMap(([key, cell]) => {
    const hint = HINTS.find((name) => name.toLowerCase() === key.toLowerCase().replaceAll('_', ''));
    const setting = hint && resolve(cell.value);
    if (!setting || setting.kind !== 'constant') return [];
    return typeof setting.value === (hint === 'title' ? 'string' : 'boolean') ? [[hint, setting.value]] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function errorsOf(value: Value | undefined): string[] | undefined {
  const codes = resolve(value).kind === 'list' ? itemsOf(value!).map(textOf) : undefined;
  return codes?.every((code) => code !== undefined) ? codes : undefined;
}

const hasFields = (schema: JsonSchema): boolean => Object.keys(schema.properties ?? {}).length > 0;

/** Fields that a setting adds to a tool as it is registered are mostly off, so they are left unchecked. */
function withoutAdditions(served: JsonSchema, declarations: Named[], reading: Reading): JsonSchema {
  const fields = Object.entries(served.properties ?? {});
  if (!fields.some(([, field]) => reading.uncertain.has(field))) return served;
  const declared = declarations.at(-1)?.definition[reading.side]?.(reading);
  if (!declared || declared['x-incomplete']) return served;
  const kept = fields.filter(
    ([name, field]) => !reading.uncertain.has(field) || Object.hasOwn(declared.properties ?? {}, name),
  );
  return kept.length === fields.length
    ? served
    : { ...served, properties: Object.fromEntries(kept), ...unknownSchema() };
}

function readSide(sightings: Named[], reading: Reading): JsonSchema | null {
  let vague: JsonSchema | null = null;
  for (const [position, { definition }] of sightings.entries()) {
    const schema = definition[reading.side]?.(reading);
    if (!schema || isUnknownSchema(schema)) continue;
    if (Object.keys(schema).length === 0) return reading.object([], false);
    const declarations = sightings.slice(position + 1).filter((sighting) => !isRegistration(sighting));
    if (!schema['x-incomplete'] || hasFields(schema)) return withoutAdditions(schema, declarations, reading);
    vague ??= schema;
  }
  return vague;
}

function fieldSourcesOf(schema: JsonSchema | null, { places }: Reading): Record<string, SourceLocation> | undefined {
  const entries = Object.entries(schema?.properties ?? {}).flatMap(([name, field]) => {
    const at = places.get(field);
    return at ? [[name, locationOf(at)] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Gives the test of whether a pack is conditional. A condition under which the whole server starts does not count. */
export function conditionalAmong(all: Named[][]): (sightings: Named[]) => boolean {
  const served = all.map((sightings) => sightings.filter(isRegistration)).filter(({ length }) => length > 0);
  const guardSets = (served.length > 0 ? served : all).map(
    (sightings) => new Set(sightings.flatMap(({ guards }) => guards)),
  );
  const shared = new Set([...(guardSets[0] ?? [])].filter((guard) => guardSets.every((guards) => guards.has(guard))));
  return (sightings) =>
    (sightings.some(isRegistration) ? sightings.filter(isRegistration) : sightings).every(
      ({ guards, isGuardedDirectly }) => isGuardedDirectly || guards.some((guard) => !shared.has(guard)),
    );
}

/** The pack as the first of these sightings has it, and as the rest fill it in. */
export function createPack(ranked: Named[], conditional: boolean, zodMajor: 3 | 4): Pack {
  const firstOf = <T>(read: (sighting: Named) => T | undefined): T | undefined => {
    for (const sighting of ranked) {
      const found = read(sighting);
      if (found !== undefined) return found;
    }
    return undefined;
  };
  const [input, output] = (['input', 'output'] satisfies Side[]).map((side) => {
    const reading = new Reading(side, zodMajor);
    const schema = readSide(ranked, reading);
    return { schema, sources: fieldSourcesOf(schema, reading) };
  });
  const annotations = firstOf(({ definition }) => annotationsOf(definition.annotations));
  const errors = firstOf(({ definition }) => errorsOf(definition.errors));
  const fieldSources = {
    ...(input!.sources && { input: input!.sources }),
    ...(output!.sources && { output: output!.sources }),
  };
  return {
    name: ranked[0]!.name,
    kind: ranked.some(({ definition }) => definition.kind === 'pack') ? 'pack' : 'tool',
    description: firstOf(({ definition }) => proseOf(definition.description)) ?? '',
    conditional,
    input: input!.schema,
    output: output!.schema,
    source: locationOf(ranked[0]!.at),
    ...(annotations && { annotations }),
    ...(errors && { errors }),
    ...(Object.keys(fieldSources).length > 0 && { fieldSources }),
  };
}
