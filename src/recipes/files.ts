import { resolve } from 'node:path';
import { findFiles, globMatcher } from '../base/globs.js';
import { isInside, relativePath } from '../base/paths.js';
import { looksLikeRecipe } from '../config/cookbook.js';
import type { Config } from '../config/load.js';

/** Where the recipes are. A `Config` is one. */
export interface Cookbook {
  root: string;
  cookbook?: string;
}

/** Any Markdown file in the cookbook but a README. An `.mdx` file counts, so that it is refused and not overlooked. */
export function isRecipeFile({ root, cookbook }: Cookbook, file: string): boolean {
  if (cookbook === undefined || !isInside(resolve(root, cookbook), resolve(root, file))) return false;
  return /\.mdx?$/i.test(file) && !/(^|[\\/])readme\.mdx?$/i.test(file);
}

/** Sorted, and relative to the root. */
export function findRecipeFiles(place: Cookbook): string[] {
  if (place.cookbook === undefined) return [];
  const folder = resolve(place.root, place.cookbook);
  return findFiles(folder, ['**/*'])
    .map((file) => relativePath(place.root, resolve(folder, file)))
    .filter((file) => isRecipeFile(place, file));
}

/** The recipes among files that were asked for. A draft may lie outside the cookbook, where the config calls it no doc. */
export function recipesAmong(config: Config, files: readonly string[]): string[] {
  const isDoc = globMatcher(config.root, config.docs);
  return files.filter((file) => isRecipeFile(config, file) || (!isDoc(file) && looksLikeRecipe(config.root, file)));
}
