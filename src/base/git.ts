import { spawnSync } from 'node:child_process';
import { LIMITS } from './limits.js';

/** The output of a git command, or undefined when it fails or git is absent. Never goes to the network. */
export function git(folder: string, args: readonly string[], input?: string): Buffer | undefined {
  const run = spawnSync('git', ['-C', folder, ...args], {
    input,
    maxBuffer: LIMITS.snapshotBytes,
    env: { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_TERMINAL_PROMPT: '0' },
  });
  return run.status === 0 ? run.stdout : undefined;
}

/** The top of the repository that holds the folder. */
export function repositoryRoot(folder: string): string | undefined {
  return git(folder, ['rev-parse', '--show-toplevel'])?.toString().trim();
}

/** The full id of the commit that a ref names. The ref may come from a stranger: it is never read as an option. */
export function resolveCommit(folder: string, ref: string): string | undefined {
  return git(folder, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`])
    ?.toString()
    .trim();
}
