import type { TextFile } from '../../base/text-file.js';
import type { Parser } from './markdown.js';
import type { Document } from './model.js';
import { readDocument } from './read.js';

const parsed = new WeakMap<TextFile, Document>();

/** Parses a doc before its turn, and keeps it until it is taken. Throws a `FileError`. */
export function parseAhead(source: TextFile, parse: Parser): void {
  parsed.set(source, readDocument(source, parse));
}

/** The document that was parsed ahead, or else a fresh one. Throws a `FileError`. */
export function takeDocument(source: TextFile, parse: Parser): Document {
  const document = parsed.get(source) ?? readDocument(source, parse);
  parsed.delete(source);
  return document;
}
