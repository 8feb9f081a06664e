import { FileError } from './errors.js';
import { readTextFile } from './text-file.js';

/** What each manifest in a folder states: the first group of its pattern. One that cannot be read states nothing. */
export function statedIn(folder: string, patternsByFile: Record<string, RegExp>): string[] {
  return Object.entries(patternsByFile).flatMap(([file, pattern]) => {
    try {
      return pattern.exec(readTextFile(folder, file).text)?.[1] ?? [];
    } catch (error) {
      if (error instanceof FileError) return [];
      throw error;
    }
  });
}
