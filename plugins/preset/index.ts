import type { LoadContext, Preset } from '@docusaurus/types';
import { importNatively } from '../native-import.cjs';
import type * as Compose from './compose.js';
import type { Options } from './options.js';

export type { Options, SiteOptions } from './options.js';

/** The classic preset, plus the generated pages, live values and the drift gate. */
export default async function preset(context: LoadContext, options: Options = {}): Promise<Preset> {
  const { composePreset } = await importNatively<typeof Compose>(new URL('./compose.js', import.meta.url).href);
  return composePreset(context, options);
}
