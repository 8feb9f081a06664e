import { cachedReader, type ReadFile } from '../base/file-cache.js';
import type { Extractor, GroundTruth } from '../catalog/model.js';
import { inlineConfig, loadConfig, resolveRoot, type Config, type ConfigLocation } from '../config/load.js';
import type { OpenDocs } from '../rules/open-docs.js';
import { loadGroundTruth, sourceFilesOf } from './ground-truth.js';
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
  /** The files of the registry's source. */
  sources: string[];
  truth: GroundTruth;
  read: ReadFile;
  opened: OpenDocs;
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

async function openDocsOf({ config, scope, read }: Pick<Project, 'config' | 'scope' | 'read'>): Promise<OpenDocs> {
  // The rules load only now, so that another thread can start on the source first.
  const { openDocs } = await import('../rules/open-docs.js');
  return openDocs({ config, files: scope.docs, wholeProject: !scope.only, read });
}

/** The project with its files as another reader gives them. */
export async function rereadProject(project: Project, read: ReadFile): Promise<Project> {
  return { ...project, read, opened: await openDocsOf({ ...project, read }) };
}

export async function openProject(options: CheckOptions, extractOnThread?: Extractor): Promise<Project> {
  const loaded = await resolveConfig(options);
  const config = { ...loaded, siteUrl: options.siteUrl ?? loaded.siteUrl };
  const [sources, read] = [sourceFilesOf(config), cachedReader(config.root)];
  const onThread = extractOnThread && config.source && loadGroundTruth(config, extractOnThread, sources);
  // Its failure is thrown below, in its turn.
  onThread?.catch(() => {});

  const scope = defineScope(config, options);
  const opened = await openDocsOf({ config, scope, read });
  const truth = await (onThread ?? loadGroundTruth(config, undefined, sources));
  return { config, scope, sources, truth, read, opened, onProgress: options.onProgress };
}
