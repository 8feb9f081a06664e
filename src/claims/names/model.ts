import type { Token } from '../document/passage.js';
import type { Resolution } from './name-index.js';

/**
 * How a word comes to be taken for a name, from the surest to the least sure.
 * `listed`: it stands in a list of tools, or in a run of true names. `called`: it is called, or said to be a tool.
 * `shaped`: it has the registry's own shape. `look-alike`: it is only written as the true names are.
 */
export const NAME_FORMS = ['listed', 'called', 'shaped', 'look-alike'] as const;
export type NameForm = (typeof NAME_FORMS)[number];

/** The docs speak of a pack or a pipeline by this name. */
export interface NameClaim {
  kind: 'name';
  token: Token;
  /** Undefined for a name that the catalog lacks. */
  resolution?: Resolution;
  /**
   * `entry`: a heading, item or row that is about it. `aside`: a true name in a section about another time, which
   * documents nothing. `prompt`: an unknown word that is said to be one of the server's prompts.
   */
  role: 'entry' | 'mention' | 'aside' | 'prompt';
  form: NameForm;
  /** The words around it speak of pipelines. */
  mayBePipeline?: boolean;
  /** It stands in a run of code words, of which none is a true name and some are nothing like one. */
  isAmongStrangers?: boolean;
}

/** What the earlier catalog knew of a name or a field that this one lacks. */
export interface Remembered {
  wasInCatalog?: boolean;
  /** What it seems to have become. */
  successor?: string;
}

/** A name that the catalog lacks, with what the other pages say of it. */
export interface HeldName extends NameClaim, Remembered {
  /** Some page or the catalog has a prompt or a resource of this name. */
  isOtherSubject: boolean;
  /** Its client prefix stands before no true name. */
  isOfOtherClient: boolean;
}
