import type { Config } from '../config/load.js';
import type { PackCaller } from '../pipelines/model.js';
import type { ArtifactStore } from './artifacts/store.js';
import type { DocsLibrary } from './docs/library.js';
import type { Sessions } from './repos/sessions.js';

/** What a pack's `run` receives besides its input. */
export interface PackContext {
  /** The project's folder, absolute. */
  root: string;
  /** The project's config, or the defaults where it has none. */
  config: Config;
  /** The `--data` folder, absolute. It may not exist yet. */
  data: string;
  /** The pack must use no network and no model, and write only under `data`. */
  offline: boolean;
  artifacts: ArtifactStore;
  docs: DocsLibrary;
  sessions: Sessions;
  /** Calls the other packs, in process. */
  caller: PackCaller;
  /** Aborts when the call or its run is cancelled. */
  signal?: AbortSignal;
}
