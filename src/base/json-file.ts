import { FileError, messageOf } from './errors.js';
import { LIMITS } from './limits.js';
import { readTextFile } from './text-file.js';

/** Reads a JSON file that a program wrote. Throws a `FileError`. */
export function readJsonFile(root: string, path: string): { file: string; data: unknown } {
  const { file, text } = readTextFile(root, path, LIMITS.snapshotBytes);
  try {
    return { file, data: JSON.parse(text) };
  } catch (error) {
    throw new FileError(file, `This is not valid JSON: ${messageOf(error).split('\n')[0]}.`);
  }
}
