import { resolve } from 'node:path';
import { isFile } from '../base/globs.js';
import { withScratchFolder } from '../base/scratch.js';
import type { Change } from '../catalog/change.js';
import { compareCatalogs } from '../catalog/compare.js';
import type { GroundTruth } from '../catalog/model.js';
import { readSnapshot } from '../catalog/snapshot.js';
import type { Finding } from '../verdicts/model.js';
import type { ChangeWithImpact, DiffReport } from '../verdicts/report.js';
import { findDeadNames } from './dead-names.js';
import { withoutHandlers } from './ground-truth.js';
import { attributeFindings } from './impact.js';
import { byPlace, judgeProject } from './judge-project.js';
import { truthAtRef } from './past-truth.js';
import { openProject, type Project, type ProjectOptions } from './project.js';
import { applySeverities } from './severity.js';
import { suppress } from './suppress.js';

const placeOf = ({ file, line, column }: Finding): string => `${file}:${line}:${column}`;

async function withImpact(changes: Change[], old: GroundTruth, project: Project): Promise<ChangeWithImpact[]> {
  const { config, scope, read } = project;
  const before = await judgeProject({ ...project, truth: old });
  const after = await judgeProject(project);
  const losesNames = changes.some(({ kind, field }) => !field && (kind === 'removed' || kind === 'renamed'));
  const deadNames = suppress(losesNames ? findDeadNames(project, old.catalog) : [], [], read, scope).findings;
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
