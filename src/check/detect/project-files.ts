import { join } from 'node:path';
import { git } from '../../base/git.js';
import { findFiles, isFile } from '../../base/globs.js';

/** The project's own files: those that git does not ignore, or all of them outside a repository. */
export function listProjectFiles(root: string): string[] {
  const listed = git(root, ['ls-files', '--cached', '--others', '--exclude-standard', '-z'])?.toString();
  const files = listed ? listed.split('\0').filter((file) => isFile(join(root, file))) : findFiles(root, ['**']);
  return files.filter((file) => !/(^|\/)(\.|node_modules\/)/.test(file));
}
