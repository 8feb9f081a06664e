import { basename, dirname, extname, join, posix, resolve } from 'node:path';
import { realPath } from '../../base/disk.js';
import type { LinkClaim } from '../../claims/readers/links.js';
import type { PathClaim } from '../../claims/readers/paths.js';
import type { Repository } from './repository.js';

/** Where a link or a path leads. `missing` has the place at which the file should be. */
export type Location =
  { status: 'found' } | { status: 'unknown'; reason: string } | { status: 'missing'; path: string };

const FOUND: Location = { status: 'found' };
const unknown = (reason: string): Location => ({ status: 'unknown', reason });

const ROUTE = unknown('It may be a route of the site, not a file.');
const PAGE_FILE = /\.mdx?$/i;
const SITE_CONFIG =
  /^(?:docusaurus\.config|astro\.config|mkdocs|book|hugo|_config|mint|docs|conf)\.(?:[cm]?[jt]s|ya?ml|toml|json|py)$|^\.vitepress$/;

/** A folder and those above it, as far as the top of the repository. */
function foldersUpFrom(folder: string, repository: Repository): string[] {
  const isLast = folder === repository.top || !repository.spans(folder);
  return isLast ? [folder] : [folder, ...foldersUpFrom(dirname(folder), repository)];
}

/** A README is read on the repository's host, even where a site is built beside it. */
function belongsToSite(page: string, repository: Repository): boolean {
  if (dirname(page) === repository.top || /^readme\./i.test(basename(page))) return false;
  return foldersUpFrom(dirname(page), repository).some((folder) =>
    [...(repository.list(folder) ?? [])].some((name) => SITE_CONFIG.test(name)),
  );
}

/** A site serves `/x` from its own folders, and a repository's host from the top. */
function locateRooted(path: string, repository: Repository): Location {
  const target = join(repository.top, path);
  const [, folder] = path.split('/');
  const isOfRepository = PAGE_FILE.test(path) && repository.has(join(repository.top, folder!));
  return isOfRepository && repository.endingIn(path.slice(1)).length === 0
    ? { status: 'missing', path: target }
    : ROUTE;
}

/** `page` is the absolute path of the doc that holds the link. */
export function locateLink(claim: LinkClaim, page: string, repository: Repository): Location {
  const { path } = claim;
  const target = resolve(path.startsWith('/') ? repository.top : dirname(page), path.replace(/^\/+/, ''));
  if (!repository.spans(target)) return unknown('It leads out of the repository.');
  if (repository.has(target)) return FOUND;
  if (claim.repository) return { status: 'missing', path: target };
  if (path.startsWith('/')) return locateRooted(path, repository);
  const stem = target.replace(/\.html$/, '');
  if (['.md', '.mdx'].some((extension) => repository.has(stem + extension))) return FOUND;

  const onSite = claim.onSitePage || belongsToSite(page, repository);
  const isFileName = /^\.(?!html?$)[a-z]\w*$/i.test(extname(path)) || (!onSite && /^[A-Z]+$/.test(basename(path)));
  if (!isFileName) return ROUTE;
  // A page that is a symbolic link has links that were written for its real place.
  if (repository.has(resolve(dirname(realPath(page)), path))) return FOUND;
  // A site looks for a page from its content folder too, and for an asset from the page's route.
  const isStrict = PAGE_FILE.test(path) && path.startsWith('.');
  const mayResolve = onSite && !isStrict && repository.endingIn(path.replace(/^(?:\.\.?\/)+/, '')).length > 0;
  return mayResolve ? ROUTE : { status: 'missing', path: target };
}

/**
 * Another repository's path, or a model's name, has the shape of ours. A path is ours when its folders are: all but
 * the last, which may have been renamed. One that starts with `./` is typed wherever the reader stands, and needs all.
 */
function knownFolderOf(path: string): string {
  const folder = posix.dirname(path);
  return path.startsWith('./') || !folder.includes('/') ? folder : posix.dirname(folder);
}

/** Writers give a path from the root, from the page, or from whichever folder they have in mind. */
export function locatePath(claim: PathClaim, page: string, root: string, repository: Repository): Location {
  const path = claim.token.text;
  const bases = [root, ...foldersUpFrom(dirname(page), repository)];
  if (bases.some((base) => repository.has(resolve(base, path)))) return FOUND;
  const folder = knownFolderOf(path);
  const base = /^\.$|^\.\./.test(folder) ? undefined : bases.find((start) => repository.list(join(start, folder)));
  if (base === undefined) return unknown('Its folder is not in this repository.');
  const isFromElsewhere = repository.endingIn(posix.normalize(path)).length > 0;
  return isFromElsewhere ? FOUND : { status: 'missing', path: resolve(base, path) };
}
