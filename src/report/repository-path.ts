import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { repositoryRoot } from '../base/git.js';
import { relativePath } from '../base/paths.js';

export type PathMapper = (file: string) => string;

/** GitHub wants paths from the top of the repository, which may lie above the root. */
export function repositoryPaths(root: string): PathMapper {
  const realRoot = realpathSync(root);
  const top = repositoryRoot(realRoot) ?? realRoot;
  return (file) => relativePath(top, resolve(realRoot, file));
}
