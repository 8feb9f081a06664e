import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PackdocsError } from '../base/errors.js';
import { git } from '../base/git.js';
import { isInside } from '../base/paths.js';

/** Enough for a few processes to read a large repository, and few enough to fit git's output in a buffer. */
const BATCH_SIZE = 200;

interface Blob {
  id: string;
  path: string;
}

function listBlobs(repository: string, commit: string): Blob[] {
  const listing = git(repository, ['ls-tree', '-r', '-z', commit]);
  if (!listing) throw new PackdocsError(`git cannot list the files of ${commit}.`);
  // Modes other than 100xxx are links and submodules.
  return Array.from(listing.toString().matchAll(/100\d{3} blob (\w+)\t([^\0]+)/g), ([, id, path]) => ({
    id: id!,
    path: path!,
  }));
}

function* readBlobs(repository: string, blobs: Blob[]): Iterable<[path: string, content: Buffer]> {
  const output = git(repository, ['cat-file', '--batch'], blobs.map(({ id }) => `${id}\n`).join(''));
  if (!output) throw new PackdocsError(`git cannot read ${blobs[0]?.path} and the files beside it.`);
  let offset = 0;
  for (const { path } of blobs) {
    const headerEnd = output.indexOf('\n', offset);
    const size = output.toString('latin1', offset, headerEnd).split(' ')[2];
    offset = headerEnd + 1;
    // A partial clone may lack a blob.
    if (size === undefined) continue;
    yield [path, output.subarray(offset, offset + Number(size))];
    offset += Number(size) + 1;
  }
}

/** Writes the wanted files of a commit under a folder. It touches neither the work tree nor the index, and runs no filter. */
export function exportCommit(
  repository: string,
  commit: string,
  folder: string,
  wanted: (path: string) => boolean,
): void {
  const blobs = listBlobs(repository, commit).filter(({ path }) => wanted(path) && isInside(folder, path));
  for (let start = 0; start < blobs.length; start += BATCH_SIZE) {
    for (const [path, content] of readBlobs(repository, blobs.slice(start, start + BATCH_SIZE))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
  }
}
