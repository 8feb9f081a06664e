import { PackdocsError } from '../base/errors.js';
import { loadConfig, resolveRoot, type Config, type ConfigLocation } from '../config/load.js';

export interface ProjectOptions extends ConfigLocation {
  /** Receives progress and diagnostics, a line at a time. */
  onProgress?: (message: string) => void;
}

export async function resolveConfig(options: ProjectOptions): Promise<Config> {
  const config = await loadConfig(options);
  if (!config) throw new PackdocsError(`There is no packdocs.config.yaml in ${resolveRoot(options.root)}.`);
  return config;
}
