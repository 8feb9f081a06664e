import { cachedReader } from '../base/file-cache.js';
import { TextFile } from '../base/text-file.js';
import type { Config } from '../config/load.js';
import { loadParser } from './document/markdown.js';
import type { Document } from './document/model.js';
import { readDocument } from './document/read.js';
import { surroundingsOf } from './document/surroundings.js';
import { historyMatcher } from './history.js';

/** A document, with what the config says about it. */
export interface Doc extends Document {
  /** A page about the past, where counts, names and fields make no claim. */
  isHistory: boolean;
}

/** Finds the claims of one written form that needs no catalog. It gives no verdicts. */
export type DocReader<C extends { kind: string }> = (doc: Doc, config: Config) => Iterable<C>;

const README = /(?:^|\/)readme[^/]*$/i;

/** Gives the function that parses a project's docs, which throws a `FileError`. */
export async function loadDocParser(
  config: Config,
  read = cachedReader(config.root),
): Promise<(source: TextFile) => Doc> {
  const [parse, isHistory] = [await loadParser(), historyMatcher(config)];
  const standsAlone = (file: string): boolean =>
    README.test(file) || isHistory(readDocument(new TextFile(file, ''), parse));
  const around = surroundingsOf(config.root, read, standsAlone);
  return (source) => {
    const document = readDocument(source, parse, around);
    return { ...document, isHistory: isHistory(document) };
  };
}

/** Without the blocks of its partials, whose links and quotes are judged in their own files. */
export function ownPartOf(doc: Doc): Doc {
  return doc.partials.length === 0 ? doc : { ...doc, blocks: doc.blocks.filter(({ from }) => !from) };
}

/** Leaves out each partial that one of the pages shows, so that it is read where it stands and not again alone. */
export function withoutShownPartials(docs: readonly Doc[]): Doc[] {
  const included = new Set(docs.flatMap(({ partials }) => partials));
  const pages = docs.filter(({ source, isHistory }) => !included.has(source.file) && !isHistory);
  const shown = new Set(pages.flatMap(({ partials }) => partials));
  return docs.filter(({ source }) => !shown.has(source.file));
}
