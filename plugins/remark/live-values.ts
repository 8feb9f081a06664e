import { countableThings, countOf } from '../../src/catalog/counts.js';
import type { Catalog } from '../../src/catalog/model.js';
import type { Config } from '../../src/config/load.js';

export interface PageAddresses {
  /** The address of a pack's page. Without it, `:pack[name]` is code and no link. */
  packUrl?: (name: string) => string | undefined;
  /** The address of a pipeline's page. */
  pipelineUrl?: (id: string) => string | undefined;
}

/** All that a directive can read. */
export interface LiveValues extends PageAddresses {
  catalog: Catalog;
  /** The totals that are known, by the thing counted. */
  counts: ReadonlyMap<string, number>;
}

const countsByCatalog = new WeakMap<Catalog, Map<string, number>>();

export function liveValuesOf(catalog: Catalog, config: Config, addresses: PageAddresses = {}): LiveValues {
  // A configured count walks the disk, which must not happen again for each page.
  let counts = countsByCatalog.get(catalog);
  if (!counts) {
    const totals = countableThings(config).map((thing) => [thing, countOf(thing, catalog, config)] as const);
    counts = new Map(totals.filter((total): total is [string, number] => total[1] !== undefined));
    countsByCatalog.set(catalog, counts);
  }
  return { catalog, counts, packUrl: addresses.packUrl, pipelineUrl: addresses.pipelineUrl };
}
