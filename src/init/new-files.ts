import { lstatSync } from 'node:fs';
import { resolve } from 'node:path';
import { writeWholeFile } from '../base/write-file.js';

/** Contents by root-relative path. */
export type NewFiles = Record<string, string | Buffer>;

export function isTaken(root: string, file: string): boolean {
  return lstatSync(resolve(root, file), { throwIfNoEntry: false }) !== undefined;
}

/** Writes the files that do not exist yet, and says what became of each. */
export async function createFiles(root: string, files: NewFiles, say: (line: string) => void): Promise<void> {
  for (const [file, content] of Object.entries(files)) {
    if (isTaken(root, file)) {
      say(`Kept ${file}, which already exists.`);
    } else {
      await writeWholeFile(root, file, content);
      say(`Wrote ${file}.`);
    }
  }
}
