import { cachedReader, type ReadFile } from '../base/file-cache.js';
import type { Extractor, GroundTruth } from '../catalog/model.js';
import { inlineConfig, loadConfig, resolveRoot, type Config, type ConfigLocation } from '../config/load.js';
import { loadGroundTruth, sourceFilesOf } from './ground-truth.js';
import { defineScope, type Scope } from './scope.js';
import { workAhead } from './work-ahead.js';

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
  /** The files of the registry's source. */
  sources: string[];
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

export async function openProject(options: CheckOptions, extractOnThread?: Extractor): Promise<Project> {
  const loaded = await resolveConfig(options);
  const config = { ...loaded, siteUrl: options.siteUrl ?? loaded.siteUrl };
  const sources = sourceFilesOf(config);
  const read = cachedReader(config.root);
  const open = (scope: Scope, truth: GroundTruth): Project => ({
    config,
    scope,
    sources,
    truth,
    read,
    onProgress: options.onProgress,
  });
  if (!extractOnThread || !config.source)
    return open(defineScope(config, options), await loadGroundTruth(config, undefined, sources));

  const loading = loadGroundTruth(config, extractOnThread, sources);
  const prepare = async (): Promise<Scope> => {
    const scope = defineScope(config, options);
    await workAhead(loading, { config, scope, sources, read });
    return scope;
  };
  return open(...(await Promise.all([prepare(), loading])));
}
