import type { Page, ReadContext } from '../page.js';
import { readCommands } from './commands.js';
import { readManifests } from './manifests.js';
import type { SurfaceClaim } from './model.js';
import { readOffers } from './offers.js';
import { readReadOnly } from './read-only.js';
import { readSettings } from './settings.js';

/** All that a page says of a server besides its tools. Where two readers read the same words, the rules heed the first. */
export function* readSurface(page: Page, context: ReadContext): Iterable<SurfaceClaim> {
  for (const read of [readManifests, readCommands, readSettings, readOffers, readReadOnly]) yield* read(page, context);
}
