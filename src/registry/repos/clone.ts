import { realpathSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../base/errors.js';
import { isInside, relativePath } from '../../base/paths.js';
import type { PackContext } from '../context.js';
import { failingAs, PackError } from '../errors.js';
import { resolveOrigin, type Origin } from './origin.js';
import { runGit, type GitOptions } from './run-git.js';

const FILES_LISTED = 50;

/** The commit of a plain folder depends on its files alone. */
const FIXED_AUTHORSHIP = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'packdocs'],
    [`GIT_${role}_EMAIL`, ''],
    [`GIT_${role}_DATE`, '2000-01-01T00:00:00Z'],
  ]),
);

export interface CloneRequest {
  url: string;
  ref?: string;
  allow_plain_root: boolean;
}

export interface Clone {
  session_id: string;
  commit: string;
  files: string[];
  file_count: number;
}

/** Fetching, unlike `git clone --branch`, takes a commit as well as a name, and works from a detached HEAD. */
async function fetchCommit(address: string, ref: string, options: GitOptions): Promise<string> {
  const fetch = (...flags: string[]): Promise<string> =>
    runGit(['fetch', '--quiet', ...flags, '--no-tags', '--', address, ref], options);
  await fetch('--depth=1').catch((error: unknown) => {
    // A repository that is served as plain files can only be had with its history.
    if (!messageOf(error).includes('dumb http')) throw error;
    return fetch();
  });
  return runGit(['rev-parse', 'FETCH_HEAD^{commit}'], options);
}

async function commitFolder(folder: string, data: string, options: GitOptions): Promise<string> {
  const gitFolder = join(options.cwd, '.git');
  const ownData = isInside(folder, data) ? `/${relativePath(folder, data).replace(/[\\*?[ ]/g, '\\$&')}/` : '';
  await mkdir(join(gitFolder, 'info'));
  await writeFile(join(gitFolder, 'info', 'exclude'), `node_modules\n${ownData}\n`);
  await runGit([`--git-dir=${gitFolder}`, `--work-tree=${folder}`, 'add', '--all'], { ...options, cwd: folder });
  const tree = await runGit(['write-tree'], options);
  const env = FIXED_AUTHORSHIP;
  return runGit(['commit-tree', '--no-gpg-sign', '-m', 'Copy a plain folder', tree], { ...options, env });
}

function requireUsable(origin: Origin, { url, ref, allow_plain_root }: CloneRequest): void {
  // A colon or a leading plus would make a refspec of it, and a leading dash an option.
  if (ref !== undefined && /^[-+]|[\s:*^~\p{Cc}]/u.test(ref)) {
    throw new PackError('invalid_input', '"ref" must be a branch, a tag or the full id of a commit.');
  }
  // A folder further down would escape the ignore rules above it, and those are what keeps secrets out.
  if (origin.kind === 'folder' && !(allow_plain_root && origin.isRoot && ref === undefined)) {
    throw new PackError('repo_failed', `${JSON.stringify(url)} is not the top of a git repository.`);
  }
}

export function cloneIntoSession(request: CloneRequest, context: PackContext): Promise<Clone> {
  const { root, data, offline, sessions, signal } = context;
  return failingAs('repo_failed', `${JSON.stringify(request.url)} cannot be cloned`, async () => {
    const origin = await resolveOrigin(request.url, root, offline);
    requireUsable(origin, request);
    return sessions.create(async (cwd) => {
      const options = { cwd, signal };
      await runGit(['init', '--quiet', '--template='], options);
      const commit =
        origin.kind === 'folder'
          ? await commitFolder(origin.path, realpathSync.native(data), options)
          : await fetchCommit(origin.address, request.ref ?? 'HEAD', { ...options, protocol: origin.protocol });
      await runGit(['checkout', '--quiet', '--force', '--detach', commit], options);
      const files = (await runGit(['ls-files', '-z'], options)).split('\0').slice(0, -1);
      return { commit, files: shallowestFirst(files).slice(0, FILES_LISTED), file_count: files.length };
    });
  });
}

function shallowestFirst(files: string[]): string[] {
  const depth = (file: string): number => file.split('/').length;
  return files.toSorted((a, b) => depth(a) - depth(b));
}
