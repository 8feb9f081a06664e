import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { packagePath } from '../base/package-root.js';
import { isInside } from '../base/paths.js';
import type { Cache, Store } from '../cache/cache.js';
import { FolderStore } from '../cache/folder-store.js';
import type { ProjectOptions } from './options.js';

/** The user's cache folder, unless the flags refuse it or it would lie in the project. */
export function openStore({ cache, root, config }: ProjectOptions): Store | undefined {
  const { XDG_CACHE_HOME = '' } = process.env;
  const folder = join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), '.cache'), 'packdocs');
  if (cache === false || isInside(resolve(root ?? dirname(config ?? '')), folder)) return undefined;
  return new FolderStore(folder, `${readFileSync(packagePath('dist/cli/BUILD'), 'utf8')} ${process.version}`);
}

/** Whether the source is sure to be read, as is known before the config is. */
export function isFirstCheck(cache: Cache, { root, config }: ProjectOptions): boolean {
  const ledger = cache.ledger('project', process.cwd(), root, config);
  if (ledger.recall('checked')) return false;
  ledger.keep('checked', true);
  return true;
}
