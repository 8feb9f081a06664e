import type { Catalog } from '../catalog/model.js';
import { loadGroundTruth } from './ground-truth.js';
import { resolveConfig, type ProjectOptions } from './project.js';

/** The catalog of a project, from its source, snapshot or server. Throws a `PackdocsError` when it cannot be had. */
export async function loadCatalog(options: ProjectOptions = {}): Promise<Catalog> {
  return (await loadGroundTruth(await resolveConfig(options))).catalog;
}
