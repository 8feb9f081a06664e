import { readTextFile, type TextFile } from './text-file.js';

/** Gives the file at a root-relative path, or throws a `FileError`. */
export type ReadFile = (file: string) => TextFile;

/** Reads each file once, so that every step of a run sees the same text. */
export function cachedReader(root: string): ReadFile {
  const files = new Map<string, TextFile>();
  return (file) => {
    if (!files.has(file)) files.set(file, readTextFile(root, file));
    return files.get(file)!;
  };
}
