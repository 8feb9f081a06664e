import { readdirSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, resolve, sep } from 'node:path';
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

/** Gives the real path of a file. It asks once for each folder, since there are thousands of files and few links. */
function realPaths(root: string): (file: string) => string {
  const folders = new Map<string, { path: string; links: Set<string> }>();
  return (file) => {
    const slash = file.lastIndexOf('/') + 1;
    const [folder, name] = [file.slice(0, slash), file.slice(slash)];
    if (!folders.has(folder)) {
      const path = realpathSync.native(resolve(root, folder));
      const links = readdirSync(path, { withFileTypes: true }).filter((entry) => entry.isSymbolicLink());
      folders.set(folder, { path: join(path, sep), links: new Set(links.map((link) => link.name)) });
    }
    const { path, links } = folders.get(folder)!;
    return links.has(name) ? realpathSync.native(path + name) : path + name;
  };
}

/** Symbolic links can give one file many paths. Keeps its real one, or else the first. */
function withoutAliases(root: string, files: string[]): string[] {
  const byTarget = groupBy(files, realPaths(root));
  if (byTarget.size === files.length) return files;
  const realRoot = realpathSync.native(root);
  return Array.from(
    byTarget,
    ([target, paths]) => paths.find((path) => resolve(realRoot, path) === target) ?? paths[0],
  ).sort(compareText);
}

/** The files that the globs match, sorted and relative to the root. `!glob` excludes; a folder means all in it. */
export function findFiles(root: string, globs: readonly string[]): string[] {
  if (globs.length === 0) return [];
  const found = globSync(globs, { cwd: root, ignore: NEVER_READ });
  if (found.length === 0) return [];
  return withoutAliases(root, found.map((file) => relativePath(root, file)).sort(compareText));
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
