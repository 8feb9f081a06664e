import { resolve } from 'node:path';
import { globMatcher } from '../../base/globs.js';
import { isInside } from '../../base/paths.js';
import type { Config } from '../../config/load.js';
import { isRecipeFile } from '../../recipes/files.js';

/**
 * Gives the servers that a page is held against: those that list it, else those whose folder holds it, else all.
 */
export function pageBinder(config: Config): (file: string) => Config[] {
  const { root, servers } = config;
  if (!servers) return () => [config];
  const lists = servers.map(({ docs }) => globMatcher(root, docs));
  return (file) => {
    const listing = servers.filter((server, index) => lists[index]!(file) || isRecipeFile(server, file));
    if (listing.length > 0) return listing;
    const holding = servers.filter(({ home }) => home !== root && isInside(home, resolve(root, file)));
    const nearest = holding.filter(({ home }) => holding.every((other) => other.home.length <= home.length));
    return nearest.length > 0 ? nearest : servers;
  };
}
