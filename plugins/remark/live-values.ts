import { perObject } from '../../src/base/remember.js';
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

/** A configured count walks the disk, which must not happen again for each page. */
const countsOf = perObject((catalog: Catalog, config: Config) => {
  const totals = countableThings(config).map((thing) => [thing, countOf(thing, catalog, config)] as const);
  return new Map(totals.filter((total): total is [string, number] => total[1] !== undefined));
});

export function liveValuesOf(catalog: Catalog, config: Config, addresses: PageAddresses = {}): LiveValues {
  return { catalog, counts: countsOf(catalog, config), packUrl: addresses.packUrl, pipelineUrl: addresses.pipelineUrl };
}
