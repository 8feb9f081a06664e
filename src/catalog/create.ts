import { createHash } from 'node:crypto';
import { isRecord } from '../base/json.js';
import { compareText } from '../base/words.js';
import { CATALOG_VERSION, type Catalog } from './model.js';
import { keyOf, type SurfaceItem } from './surface.js';

const sorted = <T extends SurfaceItem>(items: T[] | null | undefined): T[] | null =>
  items?.toSorted((a, b) => compareText(keyOf(a), keyOf(b))) ?? null;

/** Every catalog is made here, so that all are sorted alike. */
export function createCatalog(parts: Partial<Omit<Catalog, 'version'>>): Catalog {
  const { packs = [], pipelines = [], unresolved = [], gaps = [], pipelinesUnknown } = parts;
  return {
    version: CATALOG_VERSION,
    packs: packs.toSorted((a, b) => compareText(a.name, b.name)),
    pipelines: pipelines.toSorted((a, b) => compareText(a.id, b.id)),
    unresolved: unresolved.toSorted((a, b) => compareText(a.file, b.file) || a.line - b.line),
    ...(pipelinesUnknown && { pipelinesUnknown }),
    prompts: sorted(parts.prompts),
    resources: sorted(parts.resources),
    env: sorted(parts.env),
    flags: sorted(parts.flags),
    launch: parts.launch ?? null,
    gaps: gaps.toSorted((a, b) => compareText(a.file, b.file) || a.line - b.line),
  };
}

/** A `JSON.stringify` replacer under which the order of keys does not matter. */
function sortKeys(_key: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b))) : value;
}

/** Identifies what callers depend on. Code that only moves keeps its fingerprint. */
export function fingerprint({ packs, pipelines }: Catalog): string {
  const contract = [
    packs.map(({ name, input, output }) => [name, input, output]),
    pipelines.map(({ id, steps }) => [id, steps]),
  ];
  return createHash('sha256').update(JSON.stringify(contract, sortKeys)).digest('hex').slice(0, 12);
}
