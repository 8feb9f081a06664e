import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { isFile } from '../base/disk.js';
import { FileError, PackdocsError } from '../base/errors.js';
import { git, repositoryRoot, resolveCommit } from '../base/git.js';
import { findFiles, globMatcher } from '../base/globs.js';
import { isInside, relativePath } from '../base/paths.js';
import { withScratchFolder } from '../base/scratch.js';
import { createCatalog } from '../catalog/create.js';
import type { Catalog, GroundTruth, SourceLocation } from '../catalog/model.js';
import { readSnapshot } from '../catalog/snapshot.js';
import { isCodeConfig, loadConfig, serversOf, type Config } from '../config/load.js';
import { languageOf } from '../extract/source-files.js';
import { exportCommit } from './git-export.js';
import { ownPart, readGroundTruth, withoutHandlers } from './ground-truth.js';
import { hasPack, type Server } from './servers/catalogs.js';

/** Besides source files, extraction reads the manifests through which imports resolve, and data that the source embeds. */
const MANIFEST_OR_DATA = /\.(mod|work|toml|json|csproj|xml|gradle|kts)$/;

const ADVICE = 'compare with a file saved from "catalog --format json"';

function findCommit(root: string, ref: string): { repository: string; commit: string } {
  const repository = repositoryRoot(root);
  if (!repository)
    throw new PackdocsError(`"${ref}" is not a file, and git finds no repository that it trusts at ${root}.`);
  const commit = resolveCommit(repository, ref);
  if (commit) return { repository, commit };
  const isShallow = String(git(repository, ['rev-parse', '--is-shallow-repository'])).startsWith('true');
  const remedy = isShallow
    ? ' This clone is shallow: fetch it with "git fetch --unshallow", or a branch with "git fetch --depth=1 origin BRANCH:refs/remotes/origin/BRANCH".'
    : '';
  throw new PackdocsError(`"${ref}" is neither a file nor a commit in the repository of ${root}.${remedy}`);
}

/** The server's files, from the top of the repository. One that git does not hold has no past, so all its packs would look new. */
function filesInGit({ config: { root, source, snapshot, unread }, sources }: Server, repository: string): string[] {
  if (unread) return [];
  const files = source ? sources : snapshot && [relativePath(root, snapshot)];
  if (!files) throw new PackdocsError(`Git does not hold what a server listed: ${ADVICE}.`);
  const realRoot = realpathSync(root);
  const outside = files.find((file) => !isInside(repository, resolve(realRoot, file)));
  if (outside) throw new PackdocsError(`${outside} lies outside the repository: ${ADVICE}.`);
  return files.map((file) => relativePath(repository, resolve(realRoot, file)));
}

/** The source may have moved since. A config that is code is not run from a ref, which may be a stranger's. */
async function sourceThen(root: string, { file, name }: Config): Promise<string[] | undefined> {
  if (file === undefined || isCodeConfig(file) || !isInside(root, file) || !existsSync(join(root, file)))
    return undefined;
  try {
    const then = await loadConfig({ root, config: join(root, file) });
    return then && serversOf(then).find((server) => server.name === name)?.source;
  } catch (error) {
    if (error instanceof FileError) return undefined;
    throw error;
  }
}

const portable = ({ root }: Config, path: string): string => (isAbsolute(path) ? relativePath(root, path) : path);

/** A server's ground truth in a copy of the project, which lies at `root`. */
async function truthIn(root: string, config: Config): Promise<GroundTruth> {
  const snapshot = config.snapshot && portable(config, config.snapshot);
  const source =
    config.source && ((await sourceThen(root, config)) ?? config.source).map((glob) => portable(config, glob));
  const existedThen = source ? findFiles(root, source).length > 0 : snapshot && existsSync(resolve(root, snapshot));
  const home = resolve(root, relativePath(config.root, config.home));
  return existedThen
    ? readGroundTruth({ ...config, root, home, source, snapshot })
    : withoutHandlers(createCatalog({}));
}

async function truthsAtRef(servers: readonly Server[], ref: string, scratch: string): Promise<GroundTruth[]> {
  const configs = servers.map(({ config }) => config);
  const { repository, commit } = findCommit(configs[0]!.root, ref);
  const today = servers.flatMap((server) => filesInGit(server, repository));
  const root = join(scratch, relativePath(repository, realpathSync(configs[0]!.root)));
  const named = configs
    .flatMap((config) => [config.snapshot && portable(config, config.snapshot), config.file])
    .map((file) => file && relativePath(scratch, resolve(root, file)));
  const readsSource = configs.some(({ source }) => source);
  const isSource = (path: string): boolean =>
    readsSource && (languageOf(path) !== undefined || MANIFEST_OR_DATA.test(path));
  const searches = configs.map((config) => globMatcher(config.root, config.source ?? []));
  exportCommit(repository, commit, scratch, {
    wants: (path) => named.includes(path) || isSource(path),
    needs: (path) =>
      named.includes(path) || searches.some((matches) => matches(relativePath(root, join(scratch, path)))),
    today,
  });
  const truths: GroundTruth[] = [];
  for (const config of configs) truths.push(await truthIn(root, config));
  return truths;
}

/** A catalog that was saved before the project had several servers is shared out by where each pack was declared. */
function partOfSnapshot(saved: Catalog, { config, truth }: Server): Catalog {
  if (config.name === undefined || saved.packs.some(({ server }) => server)) return ownPart(saved, config);
  const isOwn = (name: string, source?: SourceLocation | null): boolean =>
    source && existsSync(resolve(config.root, source.file))
      ? isInside(config.home, resolve(config.root, source.file))
      : hasPack(truth, name);
  const packs = saved.packs.filter(({ name, source }) => isOwn(name, source));
  return createCatalog({ packs, pipelines: saved.pipelines.filter(({ id, source }) => isOwn(id, source)) });
}

/** Gives each server's ground truth in a snapshot or at a git ref, in order. Its handlers can be read only until `use` ends. */
export async function withPastTruths<Result>(
  servers: readonly Server[],
  base: string,
  use: (past: GroundTruth[]) => Result | Promise<Result>,
): Promise<Result> {
  const { root } = servers[0]!.config;
  const snapshot = [resolve(base), resolve(root, base)].find(isFile);
  if (!snapshot) return withScratchFolder(async (scratch) => use(await truthsAtRef(servers, base, scratch)));
  const saved = readSnapshot(root, snapshot);
  const isOfOne = servers.length === 1 && !saved.packs.some(({ server }) => server);
  return use(servers.map((server) => withoutHandlers(isOfOne ? saved : partOfSnapshot(saved, server))));
}
