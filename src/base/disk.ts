// What the layers below the check ask of the disk. Each call is observed, so that the cache knows what a result rests on.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { observed } from './observe.js';

export const exists = observed('exists', (path: string) => existsSync(path));

export const realPath = observed('realPath', (path: string) => realpathSync(path));

export const isFile = observed('isFile', (path: string) => {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
});

/** Undefined where there is no such folder, or it cannot be read. */
export const namesIn = observed('namesIn', (folder: string) => {
  try {
    return existsSync(folder) ? readdirSync(folder) : undefined;
  } catch {
    return undefined;
  }
});

/** The bytes of a file, or else its size where that is over the limit. Undefined for what is there, but is no file. */
export const bytesOf = observed('bytesOf', (path: string, maxBytes: number) => {
  const stats = statSync(path);
  if (!stats.isFile()) return undefined;
  return stats.size > maxBytes ? stats.size : readFileSync(path);
});
