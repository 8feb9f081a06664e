import type { TextFile } from '../base/text-file.js';
import type { Config } from '../config/load.js';
import { loadParser } from './document/markdown.js';
import type { Document } from './document/model.js';
import { readDocument } from './document/read.js';
import { historyMatcher } from './history.js';

/** A document, with what the config says about it. */
export interface Doc extends Document {
  /** A page about the past, where counts, names and fields make no claim. */
  isHistory: boolean;
}

/** Finds the claims of one written form that needs no catalog. It gives no verdicts. */
export type DocReader<C extends { kind: string }> = (doc: Doc, config: Config) => Iterable<C>;

/** Gives the function that parses a project's docs, which throws a `FileError`. */
export async function loadDocParser(config: Config): Promise<(source: TextFile) => Doc> {
  const [parse, isHistory] = [await loadParser(), historyMatcher(config)];
  return (source) => {
    const document = readDocument(source, parse);
    return { ...document, isHistory: isHistory(document) };
  };
}
