import type { Change } from '../catalog/change.js';
import { compareCatalogs } from '../catalog/compare.js';
import type { GroundTruth } from '../catalog/model.js';
import { nounOf } from '../report/changes.js';
import type { Finding } from '../verdicts/model.js';
import type { ChangeWithImpact, DiffReport } from '../verdicts/report.js';
import { attributeFindings } from './impact.js';
import { judgeProject } from './judge-project.js';
import { withPastTruths } from './past-truth.js';
import { openProject, withServers, type Project, type ProjectOptions } from './project.js';
import type { Server } from './servers/catalogs.js';

/** The findings of the project with all its servers as they were, and as they are. */
async function judgeBoth(project: Project, past: readonly GroundTruth[]): Promise<[Finding[], Finding[]]> {
  const then = project.servers.map((server, index) => ({ ...server, truth: past[index]! }));
  const now = project.servers.map((server, index) => ({ ...server, earlier: past[index]!.catalog }));
  return [
    (await judgeProject(withServers(project, then))).findings,
    (await judgeProject(withServers(project, now))).findings,
  ];
}

function withImpact(changes: Change[], server: Server, [before, after]: [Finding[], Finding[]]): ChangeWithImpact[] {
  const { name } = server.config;
  const own = after.filter((finding) => (finding.server ?? name) === name);
  const attributed = attributeFindings(changes, before, own);
  return name === undefined ? attributed : attributed.map((change) => ({ ...change, server: name }));
}

/** How the catalog has changed since a git ref or a snapshot, and which of today's doc lines each change makes wrong. */
export async function diff(base: string, options: ProjectOptions): Promise<DiffReport> {
  const project = await openProject(options);
  const { servers, truth } = project;
  return withPastTruths(servers, base, async (past) => {
    const changed = servers.map((server, index) => compareCatalogs(past[index]!.catalog, server.truth.catalog));
    const judged = changed.flat().length > 0 ? await judgeBoth(project, past) : undefined;
    const changes = judged ? servers.flatMap((server, index) => withImpact(changed[index]!, server, judged)) : [];
    return { version: 1, base, noun: nounOf(truth.catalog), changes, unresolved: truth.catalog.unresolved };
  });
}
