import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import picomatch from 'picomatch';
import { globSync } from 'tinyglobby';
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

/** The files that the globs match, sorted and relative to the root. `!glob` excludes; a folder means all in it. */
export function findFiles(root: string, globs: readonly string[]): string[] {
  if (globs.length === 0) return [];
  const found = globSync(globs, { cwd: root, ignore: NEVER_READ });
  return found.map((file) => relativePath(root, file)).sort(compareText);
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
