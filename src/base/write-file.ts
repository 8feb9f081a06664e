import { randomUUID } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { FileError, messageOf } from './errors.js';

/** Writes all of a file or none of it, keeping the mode and the owner of the old one, and any link to it. */
export async function writeWholeFile(root: string, file: string, content: string | Buffer): Promise<void> {
  const named = resolve(root, file);
  // Most runs write nothing.
  const { default: writeFileAtomic } = await import('write-file-atomic');
  try {
    await mkdir(dirname(named), { recursive: true });
    const [path, old] = existsSync(named) ? [realpathSync(named), statSync(named)] : [named];
    // No glob matches a hidden file, so one that a kill leaves behind is never taken for a page.
    const hidden = join(dirname(path), `.${randomUUID()}`);
    await writeFileAtomic(hidden, content, old && { mode: old.mode, chown: { uid: old.uid, gid: old.gid } });
    await rename(hidden, path);
  } catch (error) {
    throw new FileError(file, `The file cannot be written: ${messageOf(error)}.`);
  }
}
