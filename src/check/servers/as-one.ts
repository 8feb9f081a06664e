import type { Catalog } from '../../catalog/model.js';
import { SURFACE_KINDS } from '../../catalog/surface.js';
import type { Config } from '../../config/load.js';
import { joinCatalogs, joinTruths, type Server } from './catalogs.js';

/** All the servers as one. What it lacks is unknown where any one's list is. */
export function asOne(config: Config, servers: readonly Server[]): Server {
  const joined = joinTruths(servers);
  const partial = [...SURFACE_KINDS, 'launch' as const].filter((kind) =>
    servers.some(({ truth }) => !truth.catalog[kind]),
  );
  const catalog: Catalog = { ...joined.catalog, ...Object.fromEntries(partial.map((kind) => [kind, null])) };
  const past = servers.flatMap(({ config: { name }, earlier }) => (earlier ? { name, catalog: earlier } : []));
  const all = <T>(listOf: (server: Config) => T[]): T[] => [...new Set(servers.flatMap((it) => listOf(it.config)))];
  const ambient = { inputs: all((it) => it.ambient.inputs), outputs: all((it) => it.ambient.outputs) };
  return {
    config: { ...config, ambient, allow: all((it) => it.allow) },
    truth: { ...joined, catalog },
    sources: servers.flatMap(({ sources }) => sources),
    missed: [],
    earlier: past.length > 0 ? joinCatalogs(past) : undefined,
  };
}

/** Writers count a name that two servers have as two tools, or as one. */
export function withEachNameOnce(server: Server): Server {
  const { catalog } = server.truth;
  const packs = [...new Map(catalog.packs.map((pack) => [pack.name, pack])).values()];
  if (packs.length === catalog.packs.length) return server;
  return { ...server, truth: { ...server.truth, catalog: { ...catalog, packs } } };
}
