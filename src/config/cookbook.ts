import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { FileError } from '../base/errors.js';
import { splitFrontMatter } from '../base/front-matter.js';
import { findFiles } from '../base/globs.js';
import { readTextFile, type TextFile } from '../base/text-file.js';

export const DEFAULT_COOKBOOK = 'cookbook';

const STEP = /(?:^|[\s{,])pack:\s/m;

/** The front matter or, where a fence is missing or misplaced, what was meant for it. */
function headOf(source: TextFile): { text: string; isFenced: boolean } {
  const split = splitFrontMatter(source);
  if (split) return { text: source.text.slice(split.start, split.end), isFenced: true };
  return {
    text: /^(?:---|\w+:).*?(?=[\r\n](?:---|#|```)|$)/s.exec(source.text.trimStart())?.[0] ?? '',
    isFenced: false,
  };
}

/** Whether a Markdown file is meant as a recipe, however malformed: it has steps or a pipeline, or names a step's pack. */
export function looksLikeRecipe(root: string, file: string): boolean {
  if (!/\.mdx?$/i.test(file)) return false;
  try {
    const { text, isFenced } = headOf(readTextFile(root, file));
    return STEP.test(text) || (isFenced && /\.md$/i.test(file) && /^(?:steps|pipeline):/m.test(text));
  } catch (error) {
    if (error instanceof FileError) return false;
    throw error;
  }
}

/** Many projects have a cookbook of plain prose, so the folder counts only where it holds a recipe. */
export function detectCookbook(root: string): string | undefined {
  if (!existsSync(join(root, DEFAULT_COOKBOOK))) return undefined;
  const pages = findFiles(root, [`${DEFAULT_COOKBOOK}/**/*`]);
  return pages.some((page) => looksLikeRecipe(root, page)) ? DEFAULT_COOKBOOK : undefined;
}
