import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { FileError, PackdocsError } from '../base/errors.js';
import { repositoryRoot, resolveCommit } from '../base/git.js';
import { findFiles } from '../base/globs.js';
import { isInside, relativePath } from '../base/paths.js';
import { createCatalog } from '../catalog/create.js';
import type { GroundTruth } from '../catalog/model.js';
import { isCodeConfig, loadConfig, type Config } from '../config/load.js';
import { exportCommit } from './git-export.js';
import { readGroundTruth, withoutHandlers } from './ground-truth.js';

/** Source files, and the manifests through which their imports resolve. */
const READ_BY_EXTRACTION = /\.(go|mod|work|py|toml|[cm]?[jt]sx?|json)$/;

function findCommit(root: string, ref: string): { repository: string; commit: string } {
  const repository = repositoryRoot(root);
  if (!repository)
    throw new PackdocsError(`"${ref}" is not a file, and git finds no repository that it trusts at ${root}.`);
  const commit = resolveCommit(repository, ref);
  if (!commit) throw new PackdocsError(`"${ref}" is neither a file nor a commit in the repository of ${root}.`);
  return { repository, commit };
}

function requireInGit({ root, source, snapshot }: Config, repository: string): void {
  const advice = 'compare with a file saved from "catalog --format json"';
  const files = source ? findFiles(root, source) : snapshot && [relativePath(root, snapshot)];
  if (!files) throw new PackdocsError(`Git does not hold what a server listed: ${advice}.`);
  // Such a file has no past, so all its packs would look new.
  const realRoot = realpathSync(root);
  const outside = files.find((file) => !isInside(repository, resolve(realRoot, file)));
  if (outside) throw new PackdocsError(`${outside} lies outside the repository: ${advice}.`);
}

/** The source may have moved since. A config that is code is not run from a ref, which may be a stranger's. */
async function sourceThen(root: string, file: string | undefined): Promise<string[] | undefined> {
  if (file === undefined || isCodeConfig(file) || !isInside(root, file) || !existsSync(join(root, file)))
    return undefined;
  try {
    return (await loadConfig({ root, config: join(root, file) }))?.source;
  } catch (error) {
    if (error instanceof FileError) return undefined;
    throw error;
  }
}

/** The ground truth at a git ref, read from a copy of that commit in the scratch folder. */
export async function truthAtRef(config: Config, ref: string, scratch: string): Promise<GroundTruth> {
  const { repository, commit } = findCommit(config.root, ref);
  requireInGit(config, repository);
  const root = join(scratch, relativePath(repository, realpathSync(config.root)));
  const portable = (path: string): string => (isAbsolute(path) ? relativePath(config.root, path) : path);
  const snapshot = config.snapshot && portable(config.snapshot);
  const named = [snapshot, config.file].map((file) => file && relativePath(scratch, resolve(root, file)));
  const isSource = (path: string): boolean => config.source !== undefined && READ_BY_EXTRACTION.test(path);
  exportCommit(repository, commit, scratch, (path) => named.includes(path) || isSource(path));

  const source = config.source && ((await sourceThen(root, config.file)) ?? config.source).map(portable);
  const existedThen = source ? findFiles(root, source).length > 0 : existsSync(resolve(root, snapshot!));
  return existedThen ? readGroundTruth({ ...config, root, source, snapshot }) : withoutHandlers(createCatalog({}));
}
