import type { Catalog } from '../../src/catalog/model.js';
import { partOfCatalog } from '../../src/check/servers/catalogs.js';
import type { Config } from '../../src/config/load.js';
import type { RecipeProof } from '../../src/recipes/model.js';
import type { Frozen } from './frozen.js';
import type { Version } from './version.js';

/** One server at one version, which has a set of generated pages. */
export interface Edition {
  /** Undefined for today's. */
  version?: Version;
  /** Undefined for a project's only server, and for the overview of several. */
  server?: string;
  /** It stands for several servers, which follow it. Its only page lists them. */
  isOverview?: boolean;
  config: Config;
  catalog: Catalog;
  recipes: RecipeProof[];
  /** The totals of the config's `counts`, where they were frozen. */
  counts?: Frozen['counts'];
}

export interface Truth {
  config: Config;
  catalog: Catalog;
  servers?: { name?: string; recipes: RecipeProof[] }[];
}

/** The whole catalog first, and then each server's part if there are several. */
export function editionsOf({ config, catalog, servers }: Truth): Edition[] {
  const recipesOf = (server?: string): RecipeProof[] => servers?.find(({ name }) => name === server)?.recipes ?? [];
  const names = [...new Set(catalog.packs.flatMap(({ server }) => server ?? []))].sort();
  if (names.length === 0) return [{ config, catalog, recipes: recipesOf() }];
  const parts = names.map((server) => ({
    server,
    // A frozen catalog may have a server that is gone.
    config: config.servers?.find(({ name }) => name === server) ?? { ...config, name: server, servers: undefined },
    catalog: partOfCatalog(catalog, server),
    recipes: recipesOf(server),
  }));
  return [{ isOverview: true, config, catalog, recipes: [] }, ...parts];
}

/** Recipes run on today's server, so a frozen version has no cookbook. */
export function frozenEditionsOf(version: Version, { catalog, counts }: Frozen, today: Config): Edition[] {
  return editionsOf({ config: today, catalog }).map((edition) => ({
    ...edition,
    version,
    counts,
    config: { ...edition.config, cookbook: undefined, counts: {} },
  }));
}
