import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';

/** A temporary folder that is made when first asked for, and is gone after `remove` or when this process ends. */
export class Scratch {
  #path?: string;
  #stopWatching?: () => void;

  path(): string {
    this.#path ??= realpathSync(mkdtempSync(join(tmpdir(), 'packdocs-scratch-')));
    // Last, so that a server that writes there has been stopped.
    this.#stopWatching ??= onExit(() => this.remove(), { alwaysLast: true });
    return this.#path;
  }

  remove(): void {
    this.#stopWatching?.();
    if (this.#path) rmSync(this.#path, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Lends a scratch folder for as long as the work takes. */
export async function withScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const scratch = new Scratch();
  try {
    return await work(scratch.path());
  } finally {
    scratch.remove();
  }
}
