import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PackdocsError } from '../base/errors.js';
import { folderWithGit, git, resolveCommit } from '../base/git.js';
import { isInside, relativePath } from '../base/paths.js';

/** Enough for a few processes to read a large repository, and few enough to fit git's output in a buffer. */
const BATCH_SIZE = 200;

interface Entry {
  type: 'blob' | 'commit';
  id: string;
  path: string;
}

/** Paths start at the top of the outermost repository. */
export interface Selection {
  wants(path: string): boolean;
  /** Without a file that this holds for, the copy would mislead. */
  needs(path: string): boolean;
  /** The files that matter today. A submodule is entered only if it holds one. */
  today: readonly string[];
}

const partialClone = (repository: string, commit: string, what: string): PackdocsError =>
  new PackdocsError(
    `This partial clone lacks ${what} of ${commit.slice(0, 12)}. Fetch that commit's files with: git -C "${repository}" fetch --refetch --no-filter origin ${commit}`,
  );

function listEntries(repository: string, commit: string): Entry[] {
  const listing = git(repository, ['ls-tree', '-r', '-z', commit]);
  if (!listing) throw partialClone(repository, commit, 'the folders');
  // Other modes are links.
  return Array.from(
    listing.toString().matchAll(/1[06]0\d{3} (blob|commit) (\w+)\t([^\0]+)/g),
    ([, type, id, path]) => ({
      type: type as Entry['type'],
      id: id!,
      path: path!,
    }),
  );
}

/** Asked for their content, git would go and fetch them, or give up. */
function absentObjects(repository: string, commit: string): Set<string> {
  const listing = git(repository, ['rev-list', '--objects', '--missing=print', '--no-walk', '--quiet', commit]);
  return new Set(String(listing).match(/(?<=^\?)\w+/gm));
}

function* readBlobs(repository: string, blobs: Entry[]): Iterable<[path: string, content: Buffer]> {
  const output = git(repository, ['cat-file', '--batch'], blobs.map(({ id }) => `${id}\n`).join(''));
  if (!output) throw new PackdocsError(`git cannot read ${blobs[0]?.path} and the files beside it.`);
  let offset = 0;
  for (const { path } of blobs) {
    const headerEnd = output.indexOf('\n', offset);
    const size = Number(output.toString('latin1', offset, headerEnd).split(' ')[2]);
    if (Number.isNaN(size)) throw new PackdocsError(`git cannot read ${path}.`);
    offset = headerEnd + 1;
    yield [path, output.subarray(offset, offset + size)];
    offset += size + 1;
  }
}

/** A repository inside this one is exported at the commit that this one's commit pins, if it pins one. */
function exportInner(repository: string, pinned: readonly Entry[], folder: string, selection: Selection): void {
  const holders = selection.today.map((file) => folderWithGit(dirname(join(repository, file))) ?? repository);
  const inner = new Set(holders.map((holder) => relativePath(repository, holder)).filter(Boolean));
  for (const path of [...inner].filter((it) => ![...inner].some((outer) => it.startsWith(`${outer}/`)))) {
    const [submodule, id] = [join(repository, path), pinned.find((entry) => entry.path === path)?.id];
    if (id === undefined) {
      const isSubmodule = String(git(repository, ['ls-files', '--stage', '--', path])).startsWith('160000');
      if (isSubmodule || existsSync(join(folder, path))) continue;
      throw new PackdocsError(
        `${path} is a repository of its own, so this one does not know its past: compare with a file saved from "catalog --format json".`,
      );
    }
    if (!resolveCommit(submodule, id))
      throw new PackdocsError(
        `The submodule ${path} lacks its earlier commit. Fetch it with: git -C "${submodule}" fetch origin ${id}`,
      );
    exportCommit(submodule, id, join(folder, path), {
      wants: (file) => selection.wants(`${path}/${file}`),
      needs: (file) => selection.needs(`${path}/${file}`),
      today: selection.today.filter((file) => file.startsWith(`${path}/`)).map((file) => file.slice(path.length + 1)),
    });
  }
}

/** Writes the wanted files of a commit under a folder. It touches neither the work tree nor the index, and runs no filter. */
export function exportCommit(repository: string, commit: string, folder: string, selection: Selection): void {
  const entries = listEntries(repository, commit).filter(({ path }) => isInside(folder, path));
  const wanted = entries.filter(({ type, path }) => type === 'blob' && selection.wants(path));
  const absent = absentObjects(repository, commit);
  const lacking = wanted.find(({ id, path }) => absent.has(id) && selection.needs(path));
  if (lacking) throw partialClone(repository, commit, lacking.path);

  const blobs = wanted.filter(({ id }) => !absent.has(id));
  for (let start = 0; start < blobs.length; start += BATCH_SIZE) {
    for (const [path, content] of readBlobs(repository, blobs.slice(start, start + BATCH_SIZE))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
  }
  exportInner(
    repository,
    entries.filter(({ type }) => type === 'commit'),
    folder,
    selection,
  );
}
