import { perObject } from '../../base/remember.js';
import type { TextFile } from '../../base/text-file.js';

/** The text of a file without the lines that are commented out. */
export const codeOf = perObject(({ text }: TextFile) => text.replace(/^[ \t]*(\/\/.*|\/\*[^]*?(\*\/|$(?![^])))/gm, ''));

export const matchesIn = (sources: TextFile[], pattern: RegExp): RegExpExecArray[] =>
  sources.flatMap((source) => [...codeOf(source).matchAll(pattern)]);
