import { spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import spawn from 'cross-spawn';
import { onExit } from 'signal-exit';
import { packagePath } from '../base/package-root.js';
import type { CommandTarget } from './target.js';

const IS_WINDOWS = process.platform === 'win32';
const GRACE_MS = 500;
const KEPT_STDERR = 64 * 1024;

/** PATH finds the program. On Windows, hardly anything starts without the system's own variables. */
function baseEnvironment(): NodeJS.ProcessEnv {
  return IS_WINDOWS ? getDefaultEnvironment() : { PATH: process.env.PATH };
}

/** A server's process with all that it starts: they share a process group, so that none outlives this program. */
export class ServerProcess {
  readonly child: ChildProcessWithoutNullStreams;
  /** The end of what it has written to standard error. */
  stderr = '';
  readonly #exited: Promise<unknown>;
  readonly #drained: Promise<unknown>;
  readonly #stopWatching: () => void;
  #stopped?: Promise<void>;

  constructor({ command, env, folder }: CommandTarget) {
    // `packdocs` means this very program, which need not be on PATH.
    const isSelf = command[0] === 'packdocs';
    const [program, ...args] = isSelf
      ? [process.execPath, packagePath('bin/packdocs.mjs'), ...command.slice(1)]
      : command;
    const options = { cwd: folder, env: { ...baseEnvironment(), ...env }, detached: !IS_WINDOWS, windowsHide: true };
    this.child = spawn(program!, args, options) as ChildProcessWithoutNullStreams;
    this.#exited = new Promise((resolve) => this.child.once('exit', resolve).once('error', resolve));
    this.#drained = new Promise((resolve) => this.child.once('close', resolve));
    this.#stopWatching = onExit(() => this.signal('SIGKILL'));
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_STDERR);
    });
    // A broken pipe means that the server has died, which its exit reports better.
    this.child.stdin.on('error', () => {});
  }

  /** Ends its input, then asks, then insists. */
  stop(): Promise<void> {
    return (this.#stopped ??= this.shutDown());
  }

  private async shutDown(): Promise<void> {
    const briefly = (event: Promise<unknown>): Promise<unknown> =>
      Promise.race([event, sleep(GRACE_MS, null, { ref: false })]);
    this.child.stdin.end();
    await briefly(this.#exited);
    this.signal('SIGTERM');
    await briefly(this.#exited);
    this.signal('SIGKILL');
    await briefly(this.#drained);
    this.#stopWatching();
    this.child.stdout.destroy();
    this.child.stderr.destroy();
  }

  private signal(name: NodeJS.Signals): void {
    const { pid, exitCode } = this.child;
    if (pid === undefined) return;
    try {
      if (!IS_WINDOWS) process.kill(-pid, name);
      else if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    } catch {
      // The group is empty already.
    }
  }
}
