import { FileError } from '../base/errors.js';
import { cachedReader } from '../base/file-cache.js';
import { findFiles } from '../base/globs.js';
import { loadDocParser } from '../claims/doc.js';
import type { Document } from '../claims/document/model.js';
import type { Config } from '../config/load.js';

/** Undefined for a file that is not among the docs, or that cannot be read. */
export type ReadPage = (file: string) => Document | undefined;

/** Reads the project's pages just as a check does. */
export async function loadPageReader(config: Config): Promise<ReadPage> {
  const read = cachedReader(config.root);
  const [parse, docs] = [await loadDocParser(config, read), new Set(findFiles(config.root, config.docs))];
  return (file) => {
    try {
      return docs.has(file) ? parse(read(file)) : undefined;
    } catch (error) {
      if (error instanceof FileError) return undefined;
      throw error;
    }
  };
}
