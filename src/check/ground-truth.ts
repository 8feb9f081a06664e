import { PackdocsError } from '../base/errors.js';
import { findFiles } from '../base/globs.js';
import type { Catalog, Extractor, GroundTruth } from '../catalog/model.js';
import type { Config } from '../config/load.js';

export function withoutHandlers(catalog: Catalog): GroundTruth {
  return { catalog, handlerFields: () => undefined };
}

const extractHere: Extractor = async (root, files) => (await import('../extract/index.js')).extractCatalog(root, files);

export const sourceFilesOf = ({ root, source = [] }: Config): string[] => findFiles(root, source);

/** The source if there is one, else the snapshot, else the server. Each is imported only when it is used. */
export async function readGroundTruth(
  config: Config,
  extract = extractHere,
  files = sourceFilesOf(config),
): Promise<GroundTruth> {
  const { root, source, snapshot, server } = config;
  if (source) {
    if (files.length === 0) throw new PackdocsError(`No source file matches ${source.join(', ')} in ${root}.`);
    return extract(root, files);
  }
  if (snapshot) {
    const { readSnapshot } = await import('../catalog/snapshot.js');
    return withoutHandlers(readSnapshot(root, snapshot));
  }
  if (server) {
    const { listCatalog } = await import('../mcp/index.js');
    return withoutHandlers(await listCatalog(config));
  }
  throw new PackdocsError(`${config.file ?? 'The config'} names no registry: add "source", "server" or "snapshot".`);
}

/** Refuses an empty catalog, against which every page would look wrong. */
export async function loadGroundTruth(config: Config, extract?: Extractor, files?: string[]): Promise<GroundTruth> {
  const truth = await readGroundTruth(config, extract, files);
  const { packs, unresolved } = truth.catalog;
  if (packs.length > 0) return truth;
  const origin = config.source?.join(', ') ?? config.snapshot ?? "the server's list";
  const [first] = unresolved;
  const cause = first ? ` (${first.file}:${first.line}: ${first.reason})` : '';
  throw new PackdocsError(`The catalog is empty: no pack was found in ${origin}${cause}.`);
}
