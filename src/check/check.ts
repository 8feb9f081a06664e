import type { Change } from '../catalog/change.js';
import type { Catalog } from '../catalog/model.js';
import type { Config } from '../config/load.js';
import type { RecipeProof } from '../recipes/model.js';
import type { Report } from '../verdicts/report.js';
import { readBaseline } from './baseline-file.js';
import { judgeProject } from './judge-project.js';
import { openProject, type CheckOptions, type Project } from './project.js';
import { summarize } from './summarize.js';

export type { CheckOptions };

export interface CheckResult extends Report {
  config: Config;
  catalog: Catalog;
  recipes: RecipeProof[];
  /** Each server's own part. A project with one server has one entry, with no name. */
  servers: { name?: string; config: Config; catalog: Catalog; recipes: RecipeProof[] }[];
  /** With `since`: how the catalog has changed from then to now. */
  since?: { base: string; changes: (Change & { server?: string })[] };
}

export async function checkProject(project: Project): Promise<CheckResult> {
  const { config, truth, servers, since } = project;
  const baseline = readBaseline(config.root) ?? [];
  const judgement = await judgeProject(project);
  return {
    ...summarize(judgement, baseline, project),
    config,
    catalog: truth.catalog,
    recipes: [...judgement.recipes.values()].flat(),
    servers: servers.map((it) => ({
      name: it.config.name,
      config: it.config,
      catalog: it.truth.catalog,
      recipes: judgement.recipes.get(it.config) ?? [],
    })),
    ...(since !== undefined && { since: { base: since, changes: (await import('./changes.js')).changesOf(servers) } }),
  };
}

/**
 * Holds a project's docs and recipes against its catalog.
 * Drift is a result; a `PackdocsError` is thrown only when the check cannot be done.
 */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  return checkProject(await openProject(options));
}
