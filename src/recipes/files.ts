import { resolve } from 'node:path';
import { findFiles } from '../base/globs.js';
import { isInside, relativePath } from '../base/paths.js';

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
