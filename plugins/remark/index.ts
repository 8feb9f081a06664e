import type { Root } from 'mdast';
import type { Plugin } from 'unified';
import type { ConfigLocation } from '../../src/config/load.js';
import { importNatively } from '../native-import.cjs';
import type { LiveValues, PageAddresses } from './live-values.js';
import type * as Standalone from './standalone.js';

export interface Options extends ConfigLocation, PageAddresses {}

/**
 * Fills in `:count[packs]`, `:pack[name]`, `:pipeline[id]`, `::inputs[name]` and `::outputs[name]` from a project's
 * catalog, which is read once for each processor. It works with or without remark-directive.
 */
const remarkPackdocs: Plugin<[Options?], Root> = (options = {}) => {
  const standalone = importNatively<typeof Standalone>(new URL('./standalone.js', import.meta.url).href);
  let values: Promise<LiveValues> | undefined;
  return async (tree, file) => {
    const { liveValuesTransformer, loadLiveValues } = await standalone;
    await liveValuesTransformer({ lenient: false, values: () => (values ??= loadLiveValues(options)) })(tree, file);
  };
};

export default remarkPackdocs;
