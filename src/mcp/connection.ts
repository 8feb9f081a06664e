import type { Catalog } from '../catalog/model.js';
import type { PackCaller } from '../pipelines/model.js';
import type { Mask } from './secrets.js';

/** A server that has answered and listed its tools. */
export interface Connection extends PackCaller {
  /** What it lists, with secrets masked. */
  catalog: Catalog;
  /** Asks for the prompts and resources too, which no call needs. */
  wholeCatalog(): Promise<Catalog>;
  /** The folder that `${scratch}` names. */
  scratch: string;
  /** Results come as they are, so that the next step gets real values. Mask whatever is shown or recorded. */
  mask: Mask;
  /** Ends the server's processes and removes its scratch folder. */
  close(): Promise<void>;
}
