import { compareText } from '../base/words.js';
import { judgePipelines } from '../recipes/catalog-pipelines.js';
import { checkCookbook } from '../recipes/cookbook.js';
import { recipesAmong } from '../recipes/files.js';
import type { RecipeProof } from '../recipes/model.js';
import { judgePacks } from '../rules/judge.js';
import { judgeRegistrations } from '../rules/unresolved-registration.js';
import type { Finding, Verdict } from '../verdicts/model.js';
import type { Project } from './project.js';
import { applySeverities } from './severity.js';
import { suppress } from './suppress.js';

/** A project's drift after suppressions and severities, and before the baseline. */
export interface Judgement {
  verdicts: Verdict[];
  /** Sorted by place. */
  findings: Finding[];
  suppressed: number;
  recipes: RecipeProof[];
}

export function byPlace(a: Finding, b: Finding): number {
  return compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule);
}

async function judgeCookbook({
  config,
  scope,
  truth,
  onProgress,
}: Project): Promise<{ verdicts: Verdict[]; proofs: RecipeProof[] }> {
  const files = scope.only && recipesAmong(config, scope.only);
  const hasRecipes = files ? files.length > 0 : config.cookbook !== undefined;
  if (!hasRecipes && !(scope.live && config.server)) return { verdicts: [], proofs: [] };
  if (scope.live && !config.server)
    onProgress?.('No "server" is configured, so recipes are checked against schemas only.');
  const mcp = scope.live && config.server ? await import('../mcp/index.js') : undefined;
  return checkCookbook({
    config,
    catalog: truth.catalog,
    files,
    connect: mcp && (() => mcp.connect(config)),
    onProgress,
  });
}

export async function judgeProject(project: Project): Promise<Judgement> {
  const { config, scope, sources, truth, read, opened } = project;
  const wholeProject = !scope.only;
  const docs = judgePacks(opened.docs, { config, truth, wholeProject }).concat(opened.verdicts);
  const cookbook = await judgeCookbook(project);
  const { catalog } = truth;
  const registry = wholeProject ? [...judgeRegistrations(catalog), ...judgePipelines({ config, catalog })] : [];
  const verdicts = docs.concat(cookbook.verdicts, registry);

  const drift = verdicts.flatMap((verdict) => (verdict.status === 'drifted' ? [verdict.finding] : []));
  const commented = wholeProject ? [...scope.docs, ...sources] : scope.docs;
  const { findings, suppressed } = suppress(drift, commented, read, scope);
  return { verdicts, findings: applySeverities(findings, config).sort(byPlace), suppressed, recipes: cookbook.proofs };
}
