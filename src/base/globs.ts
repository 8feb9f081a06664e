import { realpathSync, statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import picomatch from 'picomatch';
import { globSync } from 'tinyglobby';
import { groupBy } from './group-by.js';
import { relativePath } from './paths.js';
import { compareText } from './words.js';

const NEVER_READ = ['**/node_modules/**', '**/.git/**'];

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Symbolic links can give one file many paths. Keeps its real one, or else the first. */
function withoutAliases(root: string, files: string[]): string[] {
  const realRoot = realpathSync.native(root);
  const byTarget = groupBy(files, (file) => realpathSync.native(resolve(root, file)));
  return Array.from(
    byTarget,
    ([target, paths]) => paths.find((path) => resolve(realRoot, path) === target) ?? paths[0],
  );
}

/** The files that the globs match, sorted and relative to the root. `!glob` excludes; a folder means all in it. */
export function findFiles(root: string, globs: readonly string[]): string[] {
  if (globs.length === 0) return [];
  const found = globSync(globs, { cwd: root, ignore: NEVER_READ });
  if (found.length === 0) return [];
  return withoutAliases(root, found.map((file) => relativePath(root, file)).sort(compareText)).sort(compareText);
}

/** Tests a root-relative path against globs, which mean what they mean to `findFiles`. */
export function globMatcher(root: string, globs: readonly string[]): (file: string) => boolean {
  const compile = (patterns: string[]): ((file: string) => boolean) => {
    const rooted = patterns.map((glob) => (isAbsolute(glob) ? relativePath(root, glob) : glob).replace(/\/$/, ''));
    return picomatch(
      rooted.flatMap((glob) => (glob === '' || glob === '.' ? ['**'] : [glob, `${glob}/**`])),
      { dot: true },
    );
  };
  const included = compile(globs.filter((glob) => !glob.startsWith('!')));
  const excluded = compile(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  return (file) => included(file) && !excluded(file);
}
