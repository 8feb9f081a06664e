import { posix, win32 } from 'node:path';
import { writeWholeFile } from '../base/write-file.js';

/** Some file systems do not tell letter cases apart. */
const canonical = (path: string): string => posix.normalize(path).toLowerCase();

/** Why a key of `files` cannot be written after the earlier ones, as the end of a sentence. It holds on every system. */
export function pathFault(path: string, earlier: readonly string[]): string | undefined {
  if (path.includes('${')) return 'must be a plain path, which is taken from the scratch folder';
  if (win32.isAbsolute(path) || path.split(/[/\\]/).includes('..')) return 'must lie inside the scratch folder';
  if (/[\\:\p{Cc}]/u.test(path)) return 'may hold no backslash, colon or control character';
  if (/(^|\/)\.?$/.test(path)) return 'must name a file, not a folder';
  const clash = earlier.find((other) => {
    const [a, b] = [`${canonical(path)}/`, `${canonical(other)}/`];
    return a.startsWith(b) || b.startsWith(a);
  });
  return clash === undefined ? undefined : `cannot exist beside ${JSON.stringify(clash)}`;
}

/** The folder is new and the server has not started, so no link can lead out of it. */
export async function writeScratchFiles(folder: string, files: Readonly<Record<string, string>>): Promise<void> {
  for (const [path, text] of Object.entries(files)) await writeWholeFile(folder, path, text);
}
