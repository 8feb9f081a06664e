import { compareText } from '../base/words.js';
import type { Cache } from '../cache/cache.js';
import type { Catalog } from '../catalog/model.js';
import type { Config } from '../config/load.js';
import { judgePipelines } from '../recipes/catalog-pipelines.js';
import { checkCookbook, type CookbookResult } from '../recipes/cookbook.js';
import { recipesAmong } from '../recipes/files.js';
import type { RecipeProof } from '../recipes/model.js';
import { withGeneratedText } from '../rules/stale-region.js';
import { judgeRegistrations } from '../rules/unresolved-registration.js';
import { atLine, drifted, type Finding, type Verdict } from '../verdicts/model.js';
import { pack, unpack, type PackedVerdicts } from '../verdicts/packed.js';
import { materialOf } from './material.js';
import type { Project } from './project.js';
import { pageBinder } from './servers/bind.js';
import type { Server } from './servers/catalogs.js';
import { judgePages } from './servers/judge-pages.js';
import { configOfGroup } from './servers/open.js';
import { ofServer } from './servers/verdicts.js';
import { applySeverities } from './severity.js';
import { suppress } from './suppress.js';

/** A project's drift after suppressions and severities, and before the baseline. */
export interface Judgement {
  verdicts: Verdict[];
  /** Sorted by place. */
  findings: Finding[];
  suppressed: number;
  /** By the config of their server. */
  recipes: Map<Config, RecipeProof[]>;
}

export function byPlace(a: Finding, b: Finding): number {
  return compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule);
}

async function judgeCookbook(
  { config, truth }: Pick<Server, 'config' | 'truth'>,
  project: Project,
): Promise<CookbookResult> {
  const { scope, read, run, onProgress } = project;
  const files = scope.only && recipesOf(config, project.config, scope.only);
  const hasRecipes = files ? files.length > 0 : config.cookbook !== undefined;
  if (!hasRecipes && !(scope.live && config.server)) return { verdicts: [], proofs: [] };
  if (scope.live && !config.server)
    onProgress?.('No "server" is configured, so recipes are checked against schemas only.');
  return checkCookbook({ config, catalog: truth.catalog, files, read, live: scope.live, run, onProgress });
}

/** Among the files that were asked for, the recipes of one server, or those of a project that are of no one server. */
function recipesOf(owner: Config, config: Config, files: readonly string[]): string[] {
  const serversOfPage = pageBinder(config);
  return recipesAmong(owner, files).filter((file) => configOfGroup(config, { servers: serversOfPage(file) }) === owner);
}

function pipelineVerdicts(config: Config, catalog: Catalog, cache: Cache): Verdict[] {
  if (catalog.pipelines.length === 0) return [];
  const ledger = cache.ledger('pipelines', config, catalog);
  if (!ledger.recall('verdicts')) ledger.keep('verdicts', pack(judgePipelines({ config, catalog })));
  return unpack(ledger.recall<PackedVerdicts>('verdicts')!);
}

function judgeRegistry({ config, truth: { catalog }, missed }: Server, cache: Cache): Verdict[] {
  if (!config.unread)
    return [...judgeRegistrations(catalog), ...pipelineVerdicts(config, catalog, cache), ...missed.map(drifted)];
  const { name, unread } = config;
  const message = `The server ${name} was not checked: ${unread.reason}. Give it a "snapshot" or a "server" in the config.`;
  const rule = 'unresolved-registration';
  return [drifted({ rule, severity: 'warning', ...atLine(unread), subject: '', token: '', message })];
}

export async function judgeProject(project: Project): Promise<Judgement> {
  const { config, scope, sources, servers, read } = project;
  const ownDocs = project.groups.flatMap((group) => (scope.server && group.servers.length > 1 ? [] : group.docs));
  const pages = withGeneratedText(await judgePages(project), ownDocs, (file) => materialOf(project, file));
  const parts = [pages, scope.missed.map(drifted)];
  const recipes = new Map<Config, RecipeProof[]>();
  // A cookbook above several servers is held against them all.
  for (const owner of config.servers && !scope.server ? [...servers, project] : servers) {
    if ('isSkipped' in owner) continue;
    const { verdicts, proofs } = await judgeCookbook(owner, project);
    const registry = 'missed' in owner && !scope.only ? judgeRegistry(owner, project.cache) : [];
    parts.push(verdicts.concat(registry).map((verdict) => ofServer(owner.config.name, verdict)));
    recipes.set(owner.config, proofs);
  }
  const verdicts = parts.flat();

  const drift = verdicts.flatMap((verdict) => (verdict.status === 'drifted' ? [verdict.finding] : []));
  const commented = scope.only ? scope.docs : [...scope.docs, ...sources];
  const { findings, suppressed } = suppress(drift, commented, read, scope);
  return {
    verdicts,
    findings: applySeverities(withOwners(findings, config), config).sort(byPlace),
    suppressed,
    recipes,
  };
}

/** A faulty suppression or a stale region belongs to the server of its file. */
function withOwners(findings: Finding[], config: Config): Finding[] {
  const serversOfPage = pageBinder(config);
  return findings.map((finding) => {
    const server =
      ['bad-suppression', 'stale-region'].includes(finding.rule) &&
      configOfGroup(config, { servers: serversOfPage(finding.file) }).name;
    return server ? { ...finding, server } : finding;
  });
}
