import { posix } from 'node:path';
import type { Place } from '../syntax.js';

/** The file that a `//go:embed` line above a variable puts into it, if the line names just one. */
export function embeddedFile({ source, start }: Place): string | undefined {
  const lineEnd = source.text.lastIndexOf('\n', start);
  const above = source.text.slice(source.text.lastIndexOf('\n', lineEnd - 1) + 1, lineEnd);
  const path = /^\s*\/\/go:embed (\w[\w./-]*)\s*$/.exec(above)?.[1];
  return path && !path.includes('..') ? posix.join(posix.dirname(source.file), path) : undefined;
}
