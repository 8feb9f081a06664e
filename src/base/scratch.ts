import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';

/** Lends a fresh temporary folder, and removes it when the work ends or the process does, also on Ctrl-C. */
export async function withScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'packdocs-')));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const stopWatching = onExit(remove);
  try {
    return await work(folder);
  } finally {
    stopWatching();
    remove();
  }
}
