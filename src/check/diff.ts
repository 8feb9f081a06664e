import type { Change } from '../catalog/change.js';
import { compareCatalogs } from '../catalog/compare.js';
import type { GroundTruth } from '../catalog/model.js';
import { nounOf } from '../report/changes.js';
import type { Finding } from '../verdicts/model.js';
import type { ChangeWithImpact, DiffReport } from '../verdicts/report.js';
import { findDeadNames } from './dead-names.js';
import { attributeFindings } from './impact.js';
import { byPlace, judgeProject } from './judge-project.js';
import { withPastTruths } from './past-truth.js';
import { openProject, withServers, type Project, type ProjectOptions } from './project.js';
import type { Server } from './servers/catalogs.js';
import { applySeverities } from './severity.js';
import { suppress } from './suppress.js';

const placeOf = ({ file, line, column }: Finding): string => `${file}:${line}:${column}`;

/** On a shared page, a name lives on while any server has it. */
function deadNamesOf(server: Server, old: GroundTruth, project: Project): Finding[] {
  const { config, scope, read, groups } = project;
  const found = groups.flatMap((opened) => {
    const truth = opened.servers.length === 1 ? server.truth : project.truth;
    return opened.servers.includes(server.config) ? findDeadNames({ ...project, truth, opened }, old.catalog) : [];
  });
  const named = found.map((finding) => (server.config.name ? { ...finding, server: server.config.name } : finding));
  return applySeverities(suppress(named, [], read, scope).findings, config).filter(
    ({ rule }) => rule === 'unknown-name',
  );
}

/** The findings of the project with all its servers as they were, and as they are. */
async function judgeBoth(project: Project, past: readonly GroundTruth[]): Promise<[Finding[], Finding[]]> {
  const then = project.servers.map((server, index) => ({ ...server, truth: past[index]! }));
  return [(await judgeProject(withServers(project, then))).findings, (await judgeProject(project)).findings];
}

function withImpact(
  changes: Change[],
  server: Server,
  old: GroundTruth,
  project: Project,
  [before, after]: [Finding[], Finding[]],
): ChangeWithImpact[] {
  const { name } = server.config;
  const losesNames = changes.some(({ kind, field }) => !field && (kind === 'removed' || kind === 'renamed'));
  const reported = new Set(after.map(placeOf));
  const missed = losesNames ? deadNamesOf(server, old, project).filter((it) => !reported.has(placeOf(it))) : [];
  const own = after.filter((finding) => (finding.server ?? name) === name);
  const attributed = attributeFindings(changes, before, [...own, ...missed].sort(byPlace));
  return name === undefined ? attributed : attributed.map((change) => ({ ...change, server: name }));
}

/** How the catalog has changed since a git ref or a snapshot, and which of today's doc lines each change makes wrong. */
export async function diff(base: string, options: ProjectOptions): Promise<DiffReport> {
  const project = await openProject(options);
  const { servers, truth } = project;
  return withPastTruths(servers, base, async (past) => {
    const changed = servers.map((server, index) => compareCatalogs(past[index]!.catalog, server.truth.catalog));
    const judged = changed.flat().length > 0 ? await judgeBoth(project, past) : undefined;
    const changes = judged
      ? servers.flatMap((server, index) => withImpact(changed[index]!, server, past[index]!, project, judged))
      : [];
    return { version: 1, base, noun: nounOf(truth.catalog), changes, unresolved: truth.catalog.unresolved };
  });
}
