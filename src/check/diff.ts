import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { PackdocsError } from '../base/errors.js';
import { repositoryRoot, resolveCommit } from '../base/git.js';
import { findFiles, isFile } from '../base/globs.js';
import { isInside, relativePath } from '../base/paths.js';
import { withScratchFolder } from '../base/scratch.js';
import type { Change } from '../catalog/change.js';
import { compareCatalogs } from '../catalog/compare.js';
import { createCatalog } from '../catalog/create.js';
import type { GroundTruth } from '../catalog/model.js';
import { readSnapshot } from '../catalog/snapshot.js';
import type { Config } from '../config/load.js';
import type { Finding } from '../verdicts/model.js';
import type { ChangeWithImpact, DiffReport } from '../verdicts/report.js';
import { findDeadNames } from './dead-names.js';
import { exportCommit } from './git-export.js';
import { readGroundTruth, withoutHandlers } from './ground-truth.js';
import { attributeFindings } from './impact.js';
import { byPlace, judgeProject } from './judge-project.js';
import { openProject, type Project, type ProjectOptions } from './project.js';
import { applySeverities } from './severity.js';
import { suppress } from './suppress.js';

/** Source files, and the manifests through which their imports resolve. */
const READ_BY_EXTRACTION = /\.(go|mod|work|py|toml|[cm]?[jt]sx?|json)$/;

const placeOf = ({ file, line, column }: Finding): string => `${file}:${line}:${column}`;

/** Git has no past of a file outside the repository, and all its packs would look new. */
function requireInRepository({ root, source, snapshot }: Config, repository: string): void {
  const files = source ? findFiles(root, source) : [relativePath(root, snapshot!)];
  const outside = files.find((file) => !isInside(repository, resolve(realpathSync(root), file)));
  if (outside) throw new PackdocsError(`${outside} lies outside the repository, so compare with a saved catalog.`);
}

async function truthAtRef(config: Config, ref: string, scratch: string): Promise<GroundTruth> {
  const repository = repositoryRoot(config.root);
  const commit = repository && resolveCommit(repository, ref);
  if (!repository || !commit)
    throw new PackdocsError(`"${ref}" is neither a file nor a commit in the repository of ${config.root}.`);
  if (!config.source && !config.snapshot) {
    throw new PackdocsError(
      'Git does not hold what a server listed: compare with a file saved from "catalog --format json".',
    );
  }
  requireInRepository(config, repository);
  const root = join(scratch, relativePath(repository, realpathSync(config.root)));
  const portable = (path: string): string => (isAbsolute(path) ? relativePath(config.root, path) : path);
  const [source, snapshot] = [config.source?.map(portable), config.snapshot && portable(config.snapshot)];
  const snapshotInRepository = snapshot && relativePath(scratch, resolve(root, snapshot));
  exportCommit(repository, commit, scratch, (path) =>
    source ? READ_BY_EXTRACTION.test(path) : path === snapshotInRepository,
  );

  const existedThen = source ? findFiles(root, source).length > 0 : existsSync(resolve(root, snapshot!));
  return existedThen ? readGroundTruth({ ...config, root, source, snapshot }) : withoutHandlers(createCatalog({}));
}

async function withImpact(changes: Change[], old: GroundTruth, project: Project): Promise<ChangeWithImpact[]> {
  const { config, scope, read } = project;
  const before = await judgeProject({ ...project, truth: old });
  const after = await judgeProject(project);
  const losesNames = changes.some(({ kind, field }) => !field && (kind === 'removed' || kind === 'renamed'));
  const deadNames = suppress(losesNames ? await findDeadNames(project, old.catalog) : [], [], read, scope).findings;
  const unsuppressed = applySeverities(deadNames, config).filter(({ rule }) => rule === 'unknown-name');
  const reported = new Set(after.findings.map(placeOf));
  const missed = unsuppressed.filter((finding) => !reported.has(placeOf(finding)));
  return attributeFindings(changes, before.findings, [...after.findings, ...missed].sort(byPlace));
}

/** How the catalog has changed since a git ref or a snapshot, and which of today's doc lines each change makes wrong. */
export async function diff(base: string, options: ProjectOptions): Promise<DiffReport> {
  const project = await openProject(options);
  const { config, truth } = project;
  const snapshot = [resolve(base), resolve(config.root, base)].find(isFile);
  return withScratchFolder(async (scratch) => {
    const old = snapshot
      ? withoutHandlers(readSnapshot(config.root, snapshot))
      : await truthAtRef(config, base, scratch);
    const changes = compareCatalogs(old.catalog, truth.catalog);
    return {
      version: 1,
      base,
      changes: changes.length === 0 ? [] : await withImpact(changes, old, project),
      unresolved: truth.catalog.unresolved,
    };
  });
}
