import { findFiles } from '../base/globs.js';
import { own } from '../base/json.js';
import type { Config } from '../config/load.js';
import type { Catalog } from './model.js';
import { knowsAll } from './surface.js';

const CATALOG_THINGS = ['packs', 'tools', 'pipelines', 'prompts', 'resources'];

export function countableThings(config: Config): string[] {
  return [...new Set([...CATALOG_THINGS, ...Object.keys(config.counts)])];
}

/** The total of a thing of the catalog or of the config; undefined where it is not known. */
export function countOf(thing: string, catalog: Catalog, config: Config): number | undefined {
  const configured = own(config.counts, thing);
  if (configured) return findFiles(config.root, configured.files).length;
  switch (thing) {
    case 'packs':
      return catalog.packs.filter(({ kind }) => kind === 'pack').length || catalog.packs.length;
    case 'tools':
      return catalog.packs.length;
    case 'pipelines':
      return catalog.pipelinesUnknown ? undefined : catalog.pipelines.length;
    case 'prompts':
    case 'resources':
      return knowsAll(catalog, thing) ? catalog[thing]!.length : undefined;
    default:
      return undefined;
  }
}
