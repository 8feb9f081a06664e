import { posix } from 'node:path';
import { PackdocsError } from '../base/errors.js';
import { findFiles } from '../base/globs.js';
import { Cache } from '../cache/cache.js';
import { createCatalog } from '../catalog/create.js';
import type { Catalog, Extractor, GroundTruth, HandlerFields } from '../catalog/model.js';
import type { Config } from '../config/load.js';
import { isSourceFile } from '../extract/source-files.js';
import { joinTruths, partOfCatalog } from './servers/catalogs.js';

export function withoutHandlers(catalog: Catalog): GroundTruth {
  return { catalog, handlerFields: () => undefined };
}

export const extractHere: Extractor = async (...request) =>
  (await import('../extract/index.js')).extractCatalog(...request);

/** Reads the source only for what the cache lacks. Detection reads it to find it, and the check then asks for the same files. */
export function extractOnce(extract = extractHere, cache = new Cache()): Extractor {
  return async (...request) => {
    const ledger = cache.ledger('source', request);
    const read = (): Promise<GroundTruth> => ledger.once('truth', () => ledger.observe(() => extract(...request)));
    if (!ledger.recall('catalog')) ledger.keep('catalog', (await read()).catalog);

    async function readHandler(pack: string): Promise<HandlerFields | undefined> {
      const truth = await read();
      const fields = await ledger.observe(() => truth.handlerFields(pack));
      ledger.keep(`handler ${pack}`, { fields });
      return fields;
    }
    return {
      catalog: ledger.recall<Catalog>('catalog')!,
      handlerFields(pack) {
        const kept = ledger.recall<{ fields?: HandlerFields }>(`handler ${pack}`);
        return kept ? kept.fields : readHandler(pack);
      },
    };
  };
}

/** A saved catalog may be that of several servers. */
export function ownPart(saved: Catalog, { name }: Config): Catalog {
  return name !== undefined && saved.packs.some(({ server }) => server) ? partOfCatalog(saved, name) : saved;
}

/** The source if there is one, else the snapshot, else the server. Each is imported only when it is used. */
export async function readGroundTruth(
  config: Config,
  extract = extractHere,
  files = findFiles(config.root, config.source ?? []),
): Promise<GroundTruth> {
  const { root, source, snapshot, server, unread } = config;
  if (unread) return withoutHandlers(createCatalog({ unresolved: [unread] }));
  if (source) {
    if (files.length === 0) throw new PackdocsError(`No source file matches ${source.join(', ')} in ${root}.`);
    // A file that the config names by its path is meant, though it looks like a test.
    const named = source
      .map((entry) => posix.normalize(entry))
      .filter((file) => files.includes(file) && !isSourceFile(file));
    return named.length > 0 ? extract(root, files, named) : extract(root, files);
  }
  if (snapshot) {
    const { readSnapshot } = await import('../catalog/snapshot.js');
    return withoutHandlers(ownPart(readSnapshot(root, snapshot), config));
  }
  if (server) {
    const { listCatalog } = await import('../mcp/index.js');
    return withoutHandlers(await listCatalog(config));
  }
  throw new PackdocsError(`${config.file ?? 'The config'} names no registry: add "source", "server" or "snapshot".`);
}

/** Refuses an empty catalog, against which every page would look wrong. */
export async function loadGroundTruth(config: Config, extract?: Extractor, files?: string[]): Promise<GroundTruth> {
  if (config.servers) {
    const servers: { config: Config; truth: GroundTruth }[] = [];
    for (const server of config.servers)
      servers.push({ config: server, truth: await loadGroundTruth(server, extract) });
    return joinTruths(servers);
  }
  const truth = await readGroundTruth(config, extract, files);
  const { packs, unresolved } = truth.catalog;
  if (packs.length > 0 || config.unread) return truth;
  const origin = config.source?.join(', ') ?? config.snapshot ?? "the server's list";
  const [first] = unresolved;
  const cause = first ? ` (${first.file}:${first.line}: ${first.reason})` : '';
  throw new PackdocsError(`The catalog is empty: no pack was found in ${origin}${cause}.`);
}
