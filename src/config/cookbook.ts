import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { FileError } from '../base/errors.js';
import { splitFrontMatter } from '../base/front-matter.js';
import { findFiles } from '../base/globs.js';
import { readTextFile } from '../base/text-file.js';

export const DEFAULT_COOKBOOK = 'cookbook';

/** Whether a Markdown file's front matter has steps or a pipeline. The recipe may still be malformed. */
export function looksLikeRecipe(root: string, file: string): boolean {
  if (!/\.md$/i.test(file)) return false;
  try {
    const source = readTextFile(root, file);
    const split = splitFrontMatter(source);
    return split !== undefined && /^(?:steps|pipeline):/m.test(source.text.slice(split.start, split.end));
  } catch (error) {
    if (error instanceof FileError) return false;
    throw error;
  }
}

/** Many projects have a cookbook of plain prose, so the folder counts only where it holds a recipe. */
export function detectCookbook(root: string): string | undefined {
  if (!existsSync(join(root, DEFAULT_COOKBOOK))) return undefined;
  const pages = findFiles(root, [`${DEFAULT_COOKBOOK}/**/*.md`]);
  return pages.some((page) => looksLikeRecipe(root, page)) ? DEFAULT_COOKBOOK : undefined;
}
