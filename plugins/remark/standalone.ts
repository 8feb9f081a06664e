import { loadGroundTruth } from '../../src/check/ground-truth.js';
import { resolveConfig } from '../../src/check/project.js';
import type { ConfigLocation } from '../../src/config/load.js';
import { liveValuesOf, type LiveValues, type PageAddresses } from './live-values.js';

export { liveValuesTransformer } from './transformer.js';

/** For a site with no preset, where no gate has read the catalog already. */
export async function loadLiveValues(options: ConfigLocation & PageAddresses): Promise<LiveValues> {
  const config = await resolveConfig({ root: options.root, config: options.config });
  return liveValuesOf((await loadGroundTruth(config)).catalog, config, options);
}
