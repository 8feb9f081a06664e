import { setImmediate } from 'node:timers/promises';
import { FileError } from '../../base/errors.js';
import type { ReadFile } from '../../base/file-cache.js';
import type { TextFile } from '../../base/text-file.js';
import { loadParser, type Parser } from './markdown.js';
import type { Document } from './model.js';
import { readDocument } from './read.js';

const parsed = new WeakMap<TextFile, Document>();

/** Parsing needs no catalog, so it fills the wait for one. It stops when `work` settles. */
export async function parseUntil(work: Promise<unknown>, files: readonly string[], read: ReadFile): Promise<void> {
  let isSettled = false;
  const stop = (): void => void (isSettled = true);
  work.then(stop, stop);
  const parse = await loadParser();
  for (const file of files) {
    if (isSettled) break;
    try {
      parsed.set(read(file), readDocument(read(file), parse));
    } catch (error) {
      // It is reported in its turn.
      if (!(error instanceof FileError)) throw error;
    }
    await setImmediate();
  }
}

/** The document that was parsed ahead, or else a fresh one. Throws a `FileError`. */
export function takeDocument(source: TextFile, parse: Parser): Document {
  const document = parsed.get(source) ?? readDocument(source, parse);
  parsed.delete(source);
  return document;
}
