import { PackdocsError } from '../../base/errors.js';
import { findFiles } from '../../base/globs.js';
import type { Catalog } from '../../catalog/model.js';
import { DEFAULT_DOCS } from '../../config/default-docs.js';
import { prefixOf, type Config } from '../../config/place.js';
import { readGroundTruth } from '../ground-truth.js';
import { detectDocs } from './docs.js';
import { foldersAbove } from './folders.js';
import { detectHistory } from './history.js';
import { findServers } from './servers.js';
import type { Search } from './source.js';

async function withRegistry(server: Config, search: Search, among: readonly string[]): Promise<Config> {
  if (server.source ?? server.snapshot ?? server.server) return server;
  const folder = prefixOf(server);
  const found = await findServers(search, folder, among);
  const source = found.flatMap((it) => it.source?.globs ?? []);
  const unread = found.find((it) => it.unread)?.unread;
  if (source.length > 0) return { ...server, source };
  if (unread) return { ...server, unread };
  throw new PackdocsError(
    `Found no source that registers a tool in ${folder || server.root}: give the server "${server.name}" a "source", "server" or "snapshot".`,
  );
}

/** A live server is not started just to find its pages, and a fault in a source is reported when the check reads it. */
async function knownCatalogs(server: Config, { extract }: Search): Promise<Catalog[]> {
  if (!server.source && !server.snapshot) return [];
  try {
    return [(await readGroundTruth(server, extract)).catalog];
  } catch (error) {
    if (error instanceof PackdocsError) return [];
    throw error;
  }
}

function withDocs(config: Config, { files }: Search, among: readonly string[], catalogs: readonly Catalog[]): Config {
  const folder = prefixOf(config);
  const docs = detectDocs({ files, tops: [folder], among, catalogs });
  return { ...config, docs, history: [...config.history, ...detectHistory(folder, findFiles(config.root, docs))] };
}

/** Detects what a config of several servers leaves out: each one's source and pages, and the pages above them all. */
export async function completeServers(config: Config, search: Search): Promise<Config> {
  const folders = new Set(config.servers!.map(prefixOf));
  const homeOf = (file: string): string => foldersAbove(file).findLast((folder) => folders.has(folder)) ?? '';
  const homes = search.files.all.map(homeOf);
  const filesIn = (folder: string): string[] => search.files.all.filter((_, index) => homes[index] === folder);

  const [servers, catalogs]: [Config[], Catalog[]] = [[], []];
  for (const given of config.servers!) {
    const folder = prefixOf(given);
    const sourced = config.servers!.filter((other) => other.home === given.home && other.source);
    const taken = new Set(sourced.flatMap(({ source }) => findFiles(config.root, source!)));
    const server = await withRegistry(
      given,
      search,
      filesIn(folder).filter((file) => !taken.has(file)),
    );
    const known = await knownCatalogs(server, search);
    catalogs.push(...known);
    // The pages at the root are above all servers, even where one of those lies there.
    servers.push(server.docs.length > 0 || folder === '' ? server : withDocs(server, search, filesIn(folder), known));
  }
  if (config.docs !== DEFAULT_DOCS) return { ...config, servers };
  const top = withDocs(config, search, filesIn(''), catalogs);
  return { ...top, servers: servers.map((server) => ({ ...server, history: [...server.history, ...top.history] })) };
}
