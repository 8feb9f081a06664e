import type { MessagePort } from 'node:worker_threads';
import type { HandlerFields } from '../../catalog/model.js';

export interface ThreadData {
  /** Takes the names of packs, and gives an `Answer` to each, in order. */
  questions: MessagePort;
  /** Its one cell counts the answers that have been sent. */
  answered: Int32Array;
}

/** The thread's one message. It answers with the catalog. */
export interface Job {
  root: string;
  files: readonly string[];
}

export type Answer = { pack: string; fields?: HandlerFields } | { error: unknown };
