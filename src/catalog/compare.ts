import { foldName } from '../base/nearest.js';
import { compareText } from '../base/words.js';
import type { Change } from './change.js';
import { compareFields } from './compare-fields.js';
import { compareSurfaces } from './compare-surface.js';
import type { Catalog, Pack, Pipeline } from './model.js';
import { pairUp, type Pairing } from './renames.js';
import { fieldsOf } from './schema.js';

function membershipChanges<T>(target: 'pack' | 'pipeline', pairing: Pairing<T>, nameOf: (item: T) => string): Change[] {
  const renames = pairing.kept.map((pair) => pair.map(nameOf)).filter(([from, to]) => from !== to);
  return [
    ...pairing.removed.map((item): Change => ({ kind: 'removed', target, subject: nameOf(item), breaking: true })),
    ...pairing.added.map((item): Change => ({ kind: 'added', target, subject: nameOf(item), breaking: false })),
    ...renames.map(([from, to]): Change => ({ kind: 'renamed', target, subject: to!, from, to, breaking: true })),
  ];
}

/** Many packs share a single input such as `id`, so only a longer list of fields identifies one. */
function fieldSignature({ input, output, description }: Pack): string | undefined {
  const names = [input, output].map((schema) =>
    schema
      ? fieldsOf(schema)
          .map(({ name }) => name)
          .sort()
      : [],
  );
  return names.flat().length >= (description ? 2 : 1) ? JSON.stringify(names) : undefined;
}

function comparePacks(before: Pack[], after: Pack[]): Change[] {
  const pairing = pairUp(before, after, [
    ({ name }) => name,
    ({ name }) => foldName(name),
    ({ description }) => description || undefined,
    fieldSignature,
  ]);
  const fieldChanges = pairing.kept.flatMap(([old, pack]) =>
    (['input', 'output'] as const).flatMap((side) => compareFields(pack.name, side, old[side], pack[side])),
  );
  return [...membershipChanges('pack', pairing, ({ name }) => name), ...fieldChanges];
}

function comparePipelines(before: Pipeline[], after: Pipeline[]): Change[] {
  const chainOf = ({ steps }: Pipeline): string => steps.map(({ pack }) => pack).join(' → ');
  const pairing = pairUp(before, after, [({ id }) => id, chainOf]);
  const rewired = pairing.kept.flatMap(([old, pipeline]): Change[] => {
    const [from, to] = [chainOf(old), chainOf(pipeline)];
    return from === to
      ? []
      : [{ kind: 'steps-changed', target: 'pipeline', subject: pipeline.id, from, to, breaking: false }];
  });
  return [...membershipChanges('pipeline', pairing, ({ id }) => id), ...rewired];
}

/** What changed from one catalog to another, breaking changes first. What either does not know is left out. */
export function compareCatalogs(before: Catalog, after: Catalog): Change[] {
  const knowPipelines = !before.pipelinesUnknown && !after.pipelinesUnknown;
  const changes = [
    ...comparePacks(before.packs, after.packs),
    ...(knowPipelines ? comparePipelines(before.pipelines, after.pipelines) : []),
    ...compareSurfaces(before, after),
  ];
  return changes.sort((a, b) => +b.breaking - +a.breaking || compareText(a.subject, b.subject));
}
