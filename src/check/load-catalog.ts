import type { Catalog } from '../catalog/model.js';
import { serversOf } from '../config/load.js';
import { extractOnce, loadGroundTruth } from './ground-truth.js';
import { missedSources } from './missed-files.js';
import { resolveConfig, type ProjectOptions } from './resolve-config.js';
import { joinTruths } from './servers/catalogs.js';

/** The catalog of a project, from its source, snapshot or server. Throws a `PackdocsError` when it cannot be had. */
export async function loadCatalog(options: ProjectOptions = {}): Promise<Catalog> {
  const extract = extractOnce();
  const config = await resolveConfig(options, extract);
  const truth = await loadGroundTruth(config, extract);
  for (const { file, message } of serversOf(config).flatMap(missedSources))
    options.onProgress?.(`Warning: ${file}: ${message}`);
  return (config.name === undefined ? truth : joinTruths([{ config, truth }])).catalog;
}
