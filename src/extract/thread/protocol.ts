import type { Observations } from '../../base/observe.js';
import type { Extractor } from '../../catalog/model.js';

/** For a catalog, or for a handler in the source that the request with the id `of` has read. */
export type Question = { source: Parameters<Extractor> } | { of: number; pack: string };

export type Request = Question & { id: number };

export interface Reply {
  id: number;
  answer: unknown;
  seen: Observations;
}
