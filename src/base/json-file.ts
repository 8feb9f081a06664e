import { FileError, messageOf } from './errors.js';
import { LIMITS } from './limits.js';
import { readTextFile } from './text-file.js';

/** Reads a JSON file that a program wrote. Throws a `FileError`. */
export function readJsonFile(root: string, path: string): { file: string; data: unknown } {
  const { file, text } = readTextFile(root, path, LIMITS.snapshotBytes);
  try {
    return { file, data: JSON.parse(text) };
  } catch (error) {
    if (/^<{7} /m.test(text))
      throw new FileError(file, 'This holds a merge conflict. Keep one side, or write the file anew.');
    // The parser quotes the text around the fault, over several lines.
    throw new FileError(file, `This is not valid JSON: ${messageOf(error).replace(/, (\.\.\.)?".*/s, '')}.`);
  }
}
