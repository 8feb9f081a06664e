import { PackdocsError } from '../base/errors.js';
import { cachedReader, type ReadFile } from '../base/file-cache.js';
import type { GroundTruth } from '../catalog/model.js';
import { loadConfig, resolveRoot, type Config, type ConfigLocation } from '../config/load.js';
import { loadGroundTruth } from './ground-truth.js';
import { defineScope, type Scope } from './scope.js';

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

export async function resolveConfig(options: ProjectOptions): Promise<Config> {
  const config = await loadConfig(options);
  if (!config) throw new PackdocsError(`There is no packdocs.config.yaml in ${resolveRoot(options.root)}.`);
  return config;
}

export async function openProject(options: CheckOptions): Promise<Project> {
  const loaded = await resolveConfig(options);
  const config = { ...loaded, siteUrl: options.siteUrl ?? loaded.siteUrl };
  const scope = defineScope(config, options);
  const truth = await loadGroundTruth(config);
  return { config, scope, truth, read: cachedReader(config.root), onProgress: options.onProgress };
}
