import { existsSync, lstatSync, readdirSync, realpathSync, type Dirent } from 'node:fs';
import { isAbsolute, join, posix, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { escapePath, globSync } from 'tinyglobby';
import { FileError } from './errors.js';
import { groupBy } from './group-by.js';
import { observed } from './observe.js';
import { relativePath } from './paths.js';
import { compareText } from './words.js';

const NEVER_READ = /(?:^|\/)(?:node_modules|\.git)(?:\/|$)/;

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

function splitSign(glob: string): [sign: string, rest: string] {
  return glob.startsWith('!') ? ['!', glob.slice(1)] : ['', glob];
}

const isPresent = observed('isPresent', (path: string): boolean => {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
});

/** The path of something that exists means that thing, though it has the signs of a glob, as `docs (en)/a.md` has. */
function literalWherePresent(root: string, glob: string): string {
  const [sign, rest] = splitSign(glob);
  const segments = rest.split('/');
  if (escapePath(rest) === rest) return glob;
  for (let length = segments.length; length > 0; length -= 1) {
    const start = segments.slice(0, length).join('/');
    if (isPresent(resolve(root, start))) return sign + [escapePath(start), ...segments.slice(length)].join('/');
  }
  return glob;
}

/** A glob that was written for a folder of the root, as it is written for the root. */
export function globFrom(root: string, folder: string, glob: string): string {
  const [sign, rest] = splitSign(glob);
  if (isAbsolute(rest)) return glob;
  const hasSigns = escapePath(folder) !== folder;
  return sign + posix.join(escapePath(folder), hasSigns ? literalWherePresent(resolve(root, folder), rest) : rest);
}

/** Receives each folder that cannot be read, and each link that leads nowhere, which a search for files meets. */
export type OnObstacle = (obstacle: FileError) => void;

/** The library passes over both in silence. */
function watchedListing(root: string, onObstacle: OnObstacle, onLink: () => void): typeof readdirSync {
  const report = (path: string, reason: string): void => onObstacle(new FileError(relativePath(root, path), reason));
  const list = (folder: string): Dirent[] => {
    try {
      const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !NEVER_READ.test(name));
      for (const link of entries.filter((entry) => entry.isSymbolicLink())) {
        onLink();
        if (!existsSync(join(folder, link.name))) report(join(folder, link.name), 'This link leads nowhere.');
      }
      return entries;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'ENOENT' && code !== 'ENOTDIR') report(folder, `This folder cannot be read (${code}).`);
      else if (code === 'ENOENT' && isPresent(resolve(folder))) report(folder, 'This link leads nowhere.');
      return [];
    }
  };
  return list as unknown as typeof readdirSync;
}

/** `findFiles`, which also tells what stood in its way. */
export function searchFiles(root: string, globs: readonly string[], onObstacle: OnObstacle): string[] {
  if (globs.length === 0) return [];
  let hasLinks = false;
  const found = globSync(
    globs.map((glob) => literalWherePresent(root, glob)),
    { cwd: root, fs: { readdirSync: watchedListing(root, onObstacle, () => (hasLinks = true)) } },
  );
  const files = found
    .map((file) => relativePath(root, file))
    .filter((file) => !NEVER_READ.test(file))
    .sort(compareText);
  return hasLinks ? withoutAliases(root, files) : files;
}

/** The files that the globs match, sorted and relative to the root. `!glob` excludes; a folder means all in it. */
export const findFiles = observed('findFiles', (root: string, globs: readonly string[]) =>
  searchFiles(root, globs, () => {}),
);

/** Tests a root-relative path against globs, which mean what they mean to `findFiles`. */
export function globMatcher(root: string, globs: readonly string[]): (file: string) => boolean {
  const compile = (patterns: string[]): ((file: string) => boolean) => {
    const rooted = patterns.map((glob) =>
      literalWherePresent(root, isAbsolute(glob) ? relativePath(root, glob) : glob).replace(/\/$/, ''),
    );
    return picomatch(
      rooted.flatMap((glob) => (glob === '' || glob === '.' ? ['**'] : [glob, `${glob}/**`])),
      { dot: true },
    );
  };
  const included = compile(globs.filter((glob) => !glob.startsWith('!')));
  const excluded = compile(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  return (file) => included(file) && !excluded(file);
}

/** Whether a glob could match a file in a folder whose content is not known. */
export function mayMatchBelow(root: string, glob: string, folder: string): boolean {
  const segments = (isAbsolute(glob) ? relativePath(root, glob) : posix.normalize(glob)).split('/');
  return segments.some(
    (_, depth) =>
      depth > 0 &&
      globMatcher(root, [segments.slice(0, depth).join('/')])(folder) &&
      (segments.slice(0, depth).includes('**') || folder.split('/').length === depth),
  );
}
