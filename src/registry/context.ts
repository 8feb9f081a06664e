import { resolve } from 'node:path';
import type { Pack } from '../catalog/model.js';
import type { Config } from '../config/load.js';
import type { PackCaller } from '../pipelines/model.js';
import { ArtifactStore } from './artifacts/store.js';
import { DocsLibrary } from './docs/library.js';
import { Database } from './pipelines/database.js';
import { Pipelines } from './pipelines/pipelines.js';
import { RunLocks } from './pipelines/run-locks.js';
import { RunStore } from './pipelines/run-store.js';
import { Runs } from './pipelines/runs.js';
import { Sessions } from './repos/sessions.js';
import { TriggerStore } from './triggers/store.js';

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
  pipelines: Pipelines;
  runs: Runs;
  triggers: TriggerStore;
  /** Calls the other packs, in process. */
  caller: PackCaller;
  /** Aborts when the call or its run is cancelled. */
  signal?: AbortSignal;
}

export interface ContextOptions {
  /** Default: `.packdocs` in the root. */
  data?: string;
  offline?: boolean;
  /** Receives notices, a line at a time. */
  notify?: (message: string) => void;
}

/** Throws `store_failed` where the data folder holds a database that this packdocs cannot use. */
export function createContext(config: Config, packs: Pack[], caller: PackCaller, options: ContextOptions): PackContext {
  const { offline = false, notify = () => {} } = options;
  const data = options.data === undefined ? resolve(config.root, '.packdocs') : resolve(options.data);
  const database = new Database(resolve(data, 'pipelines.db'));
  database.checkIfPresent();
  const locks = new RunLocks(resolve(data, 'locks'));
  const docs = new DocsLibrary(config);
  const triggers = new TriggerStore(database);
  return {
    root: config.root,
    config,
    data,
    offline,
    artifacts: new ArtifactStore(resolve(data, 'artifacts')),
    docs,
    sessions: new Sessions(resolve(data, 'sessions')),
    pipelines: new Pipelines(database, { triggers, packs, docs, notify }),
    runs: new Runs({ store: new RunStore(database), locks, packs, caller, notify }),
    triggers,
    caller,
  };
}
