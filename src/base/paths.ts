import { isAbsolute, relative, resolve, sep } from 'node:path';

const PLAIN_RELATIVE = /^[\w-][\w.-]*(?:\/[\w-][\w.-]*)*$/;

/** The form of a path in all output: relative to the root, with forward slashes. */
export function relativePath(root: string, path: string): string {
  // Most paths come in that form already, and there are thousands.
  if (PLAIN_RELATIVE.test(path)) return path;
  return relative(root, resolve(root, path)).split(sep).join('/');
}

/** Compares the paths as written. Resolve symbolic links first where they matter. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, resolve(folder, path));
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}
