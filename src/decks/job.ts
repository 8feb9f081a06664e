import type { PackCaller } from '../pipelines/model.js';
import type { Model } from './model.js';
import type { ReadPage } from './pages.js';

/** What each step of making a deck is given. */
export interface Job {
  /** The brief: what the deck is about, and for whom. */
  intent: string;
  /** Without one, code does each step. */
  model?: Model;
  signal?: AbortSignal;
}

export interface ProducerJob extends Job {
  /** Answers `docs.search` and `docs.read`. */
  caller: PackCaller;
  /** Reads a page as a check does. */
  readPage: ReadPage;
  /** The model's cap. */
  turns?: number;
}
