import type { Config } from '../config/load.js';
import type { Document } from './document/model.js';

/** A document, with what the project says about it. */
export interface Page extends Document {
  /** A page about the past, where counts, names and fields make no claim. */
  isHistory: boolean;
}

export interface ReadContext {
  config: Config;
}

/** Finds the claims of one written form. It gives no verdicts. */
export type Reader<C extends { kind: string }> = (page: Page, context: ReadContext) => Iterable<C>;
