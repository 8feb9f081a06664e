import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { exists } from './disk.js';
import { LIMITS } from './limits.js';
import { observed } from './observe.js';

/** The output of a git command, or undefined when it fails or git is absent. Never goes to the network. */
export const git = observed('git', (folder: string, args: readonly string[], input?: string): Buffer | undefined => {
  const run = spawnSync('git', ['-C', folder, ...args], {
    input,
    maxBuffer: LIMITS.snapshotBytes,
    env: { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_TERMINAL_PROMPT: '0' },
  });
  return run.status === 0 ? run.stdout : undefined;
});

/** The files under a folder that git tracks, or would. Deleted ones and submodules are among them. */
export function filesKnownToGit(folder: string): string[] | undefined {
  const listed = git(folder, ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])?.toString();
  return listed ? [...new Set(listed.split('\0').slice(0, -1))] : undefined;
}

/** The nearest folder at or above this one that holds `.git`. Git need not be installed, or trust it. */
export function folderWithGit(folder: string): string | undefined {
  if (exists(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : folderWithGit(dirname(folder));
}

/** The real path of the repository that git itself finds for the folder, and can be asked about. */
export function repositoryRoot(folder: string): string | undefined {
  return git(folder, ['rev-parse', '--show-toplevel'])?.toString().trim();
}

/** The full id of the commit that a ref names. The ref may come from a stranger: it is never read as an option. */
export function resolveCommit(folder: string, ref: string): string | undefined {
  return git(folder, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`])
    ?.toString()
    .trim();
}
