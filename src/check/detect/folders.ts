// A folder here is the start of a path: empty for the root, and otherwise with a closing slash.
import { escapePath } from 'tinyglobby';
import { findFiles } from '../../base/globs.js';
import type { ProjectFiles } from './project-files.js';

export const folderOf = (file: string): string => file.slice(0, file.lastIndexOf('/') + 1);

/** The folders that hold a file, from the root down. */
export function foldersAbove(file: string): string[] {
  return ['', ...Array.from(file.matchAll(/\//g), ({ index }) => file.slice(0, index + 1))];
}

/** The globs, followed by exclusions for what they reach besides the wanted files: whole folders where that is safe. */
export function withExclusions(
  { root }: ProjectFiles,
  globs: readonly string[],
  wanted: readonly string[],
  matters: (file: string) => boolean = () => true,
): string[] {
  const [kept, keptFolders] = [new Set(wanted), new Set(wanted.flatMap(foldersAbove))];
  const exclusions = findFiles(root, globs)
    .filter((file) => !kept.has(file) && matters(file))
    .map((file) => {
      const folder = foldersAbove(file).find((above) => !keptFolders.has(above));
      return folder ? `!${escapePath(folder)}**` : `!${escapePath(file)}`;
    });
  return [...new Set([...globs, ...exclusions])];
}
