import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { isInside } from '../base/paths.js';
import { PackError } from './errors.js';

/**
 * The real path of something in a folder, or undefined where nothing is there. Throws `invalid_input` when the path
 * leaves the folder, as written or through a symbolic link. `place` names the folder in that message.
 */
export function confinedPath(folder: string, path: string, place: string): string | undefined {
  const refusal = new PackError('invalid_input', `${JSON.stringify(path)} lies outside ${place}.`);
  const realFolder = realPath(folder) ?? folder;
  if (!isInside(folder, path) && !isInside(realFolder, path)) throw refusal;
  const real = realPath(resolve(folder, path));
  if (real !== undefined && !isInside(realFolder, real)) throw refusal;
  return real;
}

function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}
