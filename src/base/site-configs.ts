import { findFiles } from './globs.js';

const NAME = 'docusaurus.config.{ts,mts,cts,js,mjs,cjs}';

/** The configs of the Docusaurus sites in a folder, and down to so many folders below it. */
export function findSiteConfigs(root: string, depth = 1): string[] {
  const globs = Array.from({ length: depth + 1 }, (_, folders) => '*/'.repeat(folders) + NAME);
  return findFiles(root, globs);
}
