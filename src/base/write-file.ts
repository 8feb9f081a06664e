import { mkdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { FileError, messageOf } from './errors.js';

/** Writes all of a file or none of it, keeping the mode of the old one and any link to it. */
export async function writeWholeFile(root: string, file: string, content: string | Buffer): Promise<void> {
  const path = resolve(root, file);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, content);
  } catch (error) {
    throw new FileError(file, `The file cannot be written: ${messageOf(error)}.`);
  }
}
