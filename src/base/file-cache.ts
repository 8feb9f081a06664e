import { remember } from './remember.js';
import { readTextFile, type TextFile } from './text-file.js';

/** Gives the file at a root-relative path, or throws a `FileError`. */
export type ReadFile = (file: string) => TextFile;

/** Reads each file once, so that every step of a run sees the same text. */
export const cachedReader = (root: string): ReadFile => remember((file) => readTextFile(root, file));
