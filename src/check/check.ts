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
}

export async function checkProject(project: Project): Promise<CheckResult> {
  const { config, scope, truth } = project;
  const baseline = readBaseline(config.root) ?? [];
  const judgement = await judgeProject(project);
  return { ...summarize(judgement, baseline, scope), config, catalog: truth.catalog, recipes: judgement.recipes };
}

/**
 * Holds a project's docs and recipes against its catalog.
 * Drift is a result; a `PackdocsError` is thrown only when the check cannot be done.
 */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  return checkProject(await openProject(options));
}
