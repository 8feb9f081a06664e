import { cachedReader, type ReadFile } from '../base/file-cache.js';
import type { GroundTruth } from '../catalog/model.js';
import { inlineConfig, loadConfig, resolveRoot, type Config, type ConfigLocation } from '../config/load.js';
import { loadGroundTruth } from './ground-truth.js';
import { defineScope, type Scope } from './scope.js';

/** With fewer, starting a thread for the source takes longer than parsing them would. */
const PAGES_WORTH_A_THREAD = 40;

export interface ProjectOptions extends ConfigLocation {
  /** Receives progress and diagnostics, a line at a time. */
  onProgress?: (message: string) => void;
}

export interface CheckOptions extends ProjectOptions {
  /** Check only these files, given relative to the root or absolute. Whole-project rules are then skipped. */
  files?: string[];
  /** Also run the recipes on the configured server. */
  live?: boolean;
  /** The site's address, in place of the config's `siteUrl`. */
  siteUrl?: string;
}

/** All that a check needs, loaded. */
export interface Project {
  config: Config;
  scope: Scope;
  truth: GroundTruth;
  read: ReadFile;
  onProgress?: (message: string) => void;
}

/** The project's config or, where it has none, the one that `init` would write. */
export async function resolveConfig(options: ProjectOptions): Promise<Config> {
  const config = await loadConfig(options);
  if (config) return config;
  const root = resolveRoot(options.root);
  const detected = await (await import('./detect/index.js')).detectConfig(root);
  const found = [...detected.source, ...(detected.docs ?? [])].join(', ');
  options.onProgress?.(`No config found, so using what was detected: ${found}. "packdocs init" writes it down.`);
  return inlineConfig(root, detected);
}

/** While another thread reads the source, this one loads the rules and parses the docs. */
async function loadBesideParsing(config: Config, docs: readonly string[], read: ReadFile): Promise<GroundTruth> {
  const truth = loadGroundTruth(config, { onThread: true });
  const parsing = import('../claims/document/parse-ahead.js').then(({ parseUntil }) => parseUntil(truth, docs, read));
  return (await Promise.all([truth, parsing, import('../rules/judge.js')]))[0];
}

export async function openProject(options: CheckOptions): Promise<Project> {
  const loaded = await resolveConfig(options);
  const config = { ...loaded, siteUrl: options.siteUrl ?? loaded.siteUrl };
  const scope = defineScope(config, options);
  const read = cachedReader(config.root);
  const truth = await (scope.docs.length >= PAGES_WORTH_A_THREAD
    ? loadBesideParsing(config, scope.docs, read)
    : loadGroundTruth(config));
  return { config, scope, truth, read, onProgress: options.onProgress };
}
