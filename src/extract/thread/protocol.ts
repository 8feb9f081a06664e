import type { MessagePort } from 'node:worker_threads';
import type { HandlerFields } from '../../catalog/model.js';

/** The thread answers each with its catalog. */
export interface Job {
  root: string;
  files: readonly string[];
  named?: readonly string[];
  /** Takes the names of packs, and gives an `Answer` to each, in order. */
  questions: MessagePort;
  /** Its one cell counts the answers that have been sent. */
  answered: Int32Array;
}

export type Answer = { pack: string; fields?: HandlerFields } | { error: unknown };
