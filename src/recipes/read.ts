import { resolve } from 'node:path';
import { FileError } from '../base/errors.js';
import { cachedReader, type ReadFile } from '../base/file-cache.js';
import { relativePath } from '../base/paths.js';
import { refuseLostCharacters } from '../base/text-file.js';
import { atLine, type Finding } from '../verdicts/model.js';
import { findRecipeFiles, type Cookbook } from './files.js';
import { parseFrontMatter } from './format-problems.js';
import { splitRecipe, type SplitRecipe } from './front-matter.js';
import type { Recipe } from './model.js';

/** A well-formed recipe. One that names a `pipeline` has no steps until it meets the catalog. */
export interface RecipeFile extends Pick<SplitRecipe, 'locate' | 'locateInBody'> {
  recipe: Recipe;
}

const INVALID = { rule: 'invalid-recipe', severity: 'error', subject: '' } as const;

function parseRecipe({ root, cookbook = '.' }: Cookbook, file: string, read: ReadFile): RecipeFile | Finding[] {
  if (/\.mdx$/i.test(file)) throw new FileError(file, 'A recipe is a plain .md file, because MDX can run code.');
  const { data, body, locate, locateInBody } = splitRecipe(read(file));
  refuseLostCharacters(read(file), data);
  const parsed = parseFrontMatter(data);
  if (Array.isArray(parsed))
    return parsed.map((problem) => ({ ...INVALID, ...locate(problem), message: problem.message }));
  const { version, steps = [], ...fields } = parsed;
  const slug = relativePath(resolve(root, cookbook), resolve(root, file)).replace(/\.md$/i, '');
  return { recipe: { file, slug, ...fields, steps, body }, locate, locateInBody };
}

function readRecipe(place: Cookbook, file: string, read: ReadFile): RecipeFile | Finding[] {
  try {
    return parseRecipe(place, file, read);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return [{ ...INVALID, ...atLine({ file, line: error.line ?? 1 }), token: '', message: error.reason }];
  }
}

/** The well-formed recipes among the files, and an `invalid-recipe` finding for each fault of the others. */
export function readRecipes(
  place: Cookbook,
  files: readonly string[] = findRecipeFiles(place),
  read = cachedReader(place.root),
): { recipes: RecipeFile[]; findings: Finding[] } {
  const results = files.map((file) => readRecipe(place, file, read));
  return {
    recipes: results.flatMap((result) => (Array.isArray(result) ? [] : [result])),
    findings: results.flatMap((result) => (Array.isArray(result) ? result : [])),
  };
}
