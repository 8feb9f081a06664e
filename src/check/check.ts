import { PackdocsError } from '../base/errors.js';
import { findFiles } from '../base/globs.js';
import { relativePath } from '../base/paths.js';
import type { Catalog } from '../catalog/model.js';
import type { Config } from '../config/load.js';
import type { RecipeProof } from '../recipes/model.js';
import { judgeDocs } from '../rules/judge.js';
import type { Verdict } from '../verdicts/model.js';
import type { Report } from '../verdicts/report.js';
import { loadGroundTruth } from './ground-truth.js';
import { resolveConfig, type ProjectOptions } from './project.js';
import { summarize } from './summarize.js';

export interface CheckOptions extends ProjectOptions {
  /** Check only these files, given relative to the root or absolute. Whole-project rules are then skipped. */
  files?: string[];
  /** Also run the recipes on the configured server. */
  live?: boolean;
}

export interface CheckResult extends Report {
  config: Config;
  catalog: Catalog;
  recipes: RecipeProof[];
}

export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  const config = await resolveConfig(options);
  const only = options.files?.map((file) => relativePath(config.root, file));
  const files = only ?? findFiles(config.root, config.docs);
  if (files.length === 0) throw new PackdocsError(`No docs match ${config.docs.join(', ')} in ${config.root}.`);
  const truth = await loadGroundTruth(config);
  const verdicts: Verdict[] = await judgeDocs({ config, truth, files, wholeProject: !only });
  let recipes: RecipeProof[] = [];
  if (config.cookbook || options.live) {
    const { checkCookbook } = await import('../recipes/cookbook.js');
    const connect =
      options.live && config.server ? async () => (await import('../mcp/index.js')).connect(config) : undefined;
    const cookbook = await checkCookbook({
      config,
      catalog: truth.catalog,
      files: only,
      connect,
      onProgress: options.onProgress,
    });
    verdicts.push(...cookbook.verdicts);
    recipes = cookbook.proofs;
  }
  return { ...summarize(verdicts), config, catalog: truth.catalog, recipes };
}
