import type { Token } from '../document/passage.js';
import type { Resolution } from './name-index.js';

/** The docs speak of a pack or a pipeline by this name. */
export interface NameClaim {
  kind: 'name';
  token: Token;
  /** Undefined for a name that the catalog lacks. */
  resolution?: Resolution;
  /** `entry`: a heading, item, row or call that is about it. */
  role: 'entry' | 'mention';
  /** It stands in a quotation or a transcript, which no fix may touch. */
  isQuoted: boolean;
}
