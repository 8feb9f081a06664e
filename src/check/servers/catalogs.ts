import { createCatalog } from '../../catalog/create.js';
import type { Catalog, GroundTruth } from '../../catalog/model.js';
import type { Config } from '../../config/load.js';
import type { Finding } from '../../verdicts/model.js';

/** One server with what its docs are held against. */
export interface Server {
  config: Config;
  truth: GroundTruth;
  /** The files of its source. */
  sources: string[];
  /** The entries of `source` that match nothing, and what stood in the way of the search. */
  missed: Finding[];
  /** It could not be read without being started, or in passing, so its catalog is empty. */
  isSkipped?: true;
  /** Its catalog at the time that `since` names. */
  earlier?: Catalog;
}

type Item = { server?: string };
const LISTS = ['packs', 'pipelines', 'unresolved', 'prompts', 'resources', 'env', 'flags', 'launch', 'gaps'] as const;
type List = (typeof LISTS)[number];

function catalogOfLists(listOf: (key: List) => Item[] | null | undefined, pipelinesUnknown: boolean): Catalog {
  const lists = Object.fromEntries(LISTS.map((key) => [key, listOf(key)]));
  return createCatalog({ ...lists, pipelinesUnknown: pipelinesUnknown || undefined });
}

/** The catalog of all the servers, each item with its server's name. A list is unknown only where it is for all. */
export function joinCatalogs(parts: readonly { name?: string; catalog: Catalog }[]): Catalog {
  const [first] = parts;
  if (parts.length === 1 && first!.name === undefined) return first!.catalog;
  return catalogOfLists(
    (key) => {
      const known = parts.filter(({ catalog }) => catalog[key]);
      const items = known.flatMap(({ name, catalog }) => catalog[key]!.map((item) => ({ ...item, server: name })));
      return known.length > 0 ? items : undefined;
    },
    parts.some(({ catalog }) => catalog.pipelinesUnknown),
  );
}

/** One server's part of a joined catalog. */
export function partOfCatalog(catalog: Catalog, name: string): Catalog {
  return catalogOfLists(
    (key) =>
      (catalog[key] as Item[] | null | undefined)?.flatMap(({ server, ...item }) => (server === name ? item : [])),
    catalog.pipelinesUnknown === true,
  );
}

export const hasPack = ({ catalog }: GroundTruth, name: string): boolean =>
  catalog.packs.some((pack) => pack.name === name) || catalog.pipelines.some(({ id }) => id === name);

/** A name that several servers have gets the handler of the last, which is the pack that a look-up by name finds. */
export function joinTruths(servers: readonly Pick<Server, 'config' | 'truth'>[]): GroundTruth {
  if (servers.length === 1 && servers[0]!.config.name === undefined) return servers[0]!.truth;
  const ownerOf = (pack: string): GroundTruth | undefined =>
    servers.findLast(({ truth }) => hasPack(truth, pack))?.truth;
  return {
    catalog: joinCatalogs(servers.map(({ config, truth }) => ({ name: config.name, catalog: truth.catalog }))),
    handlerFields: (pack) => ownerOf(pack)?.handlerFields(pack),
  };
}
