import type { TextFile } from '../../base/text-file.js';
import { cached } from '../languages/compiled/names.js';

/** The text of a file without the lines that are commented out. */
export const codeOf = cached(({ text }: TextFile) => text.replace(/^[ \t]*(\/\/.*|\/\*[^]*?(\*\/|$(?![^])))/gm, ''));

export const matchesIn = (sources: TextFile[], pattern: RegExp): RegExpExecArray[] =>
  sources.flatMap((source) => [...codeOf(source).matchAll(pattern)]);
