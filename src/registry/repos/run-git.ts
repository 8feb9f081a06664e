import { spawn, type ChildProcess } from 'node:child_process';
import { devNull } from 'node:os';
import { LIMITS } from '../../base/limits.js';

export interface GitOptions {
  cwd: string;
  signal?: AbortSignal;
  /** The only transport that git may use, redirects included. Default: none. */
  protocol?: string;
  env?: Record<string, string>;
}

/** Nothing that a repository holds is run, and nothing outlives the command. */
const SETTINGS = [`core.hooksPath=${devNull}`, 'core.fsmonitor=false', 'gc.auto=0', 'maintenance.auto=false'];

/** Set inside a git hook, where they would turn every command on the user's own repository. */
const REPOSITORY_VARIABLE = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE)$/;

function environment({ protocol = 'none', env }: GitOptions): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name));
  return {
    ...Object.fromEntries(inherited),
    GIT_ALLOW_PROTOCOL: protocol,
    GIT_TERMINAL_PROMPT: '0',
    GIT_LFS_SKIP_SMUDGE: '1',
    ...env,
  };
}

/** git leaves its transport running when it is killed, so it gets a process group, and the group is killed. */
const HAS_GROUPS = process.platform !== 'win32';

function kill(child: ChildProcess): void {
  try {
    if (child.pid) process.kill(HAS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}

/** Gives git's output, or throws its complaint. Unlike the helper in base, it does not block the server. */
export function runGit(args: string[], options: GitOptions): Promise<string> {
  return new Promise((resolve, reject) => {
    const { cwd, signal } = options;
    signal?.throwIfAborted();
    const child = spawn('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
      cwd,
      env: environment(options),
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: HAS_GROUPS,
    });
    let [output, complaint] = ['', ''];
    const stop = (): void => kill(child);
    const timer = setTimeout(() => {
      complaint = `git was stopped at the limit of ${LIMITS.gitSeconds} seconds.\n`;
      stop();
    }, LIMITS.gitSeconds * 1000);
    signal?.addEventListener('abort', stop);
    child.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (complaint += text));
    child.on('error', (error) => (complaint = `git cannot be started: ${error.message}.`));
    child.on('close', (code) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
      if (code === 0) resolve(output.replace(/\n$/, ''));
      else reject(new Error(complaint.trim().split('\n')[0] || `git exited with ${code}.`));
    });
  });
}
