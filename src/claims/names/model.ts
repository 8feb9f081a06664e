import type { Token } from '../document/passage.js';
import type { Resolution } from './name-index.js';

/** The docs speak of a pack or a pipeline by this name. */
export interface NameClaim {
  kind: 'name';
  token: Token;
  /** Undefined for a name that the catalog lacks. */
  resolution?: Resolution;
  /**
   * `entry`: a heading, item or row that is about it.
   * `echo`: an unknown word that is a name only if the docs use it as one elsewhere.
   * `prompt`: an unknown word that is said to be one of the server's prompts, and so is no tool's name anywhere.
   */
  role: 'entry' | 'mention' | 'echo' | 'prompt';
  /** The words around it speak of pipelines. */
  mayBePipeline?: boolean;
  /** It stands in a quotation or a transcript, which no fix may touch. */
  isQuoted: boolean;
}
