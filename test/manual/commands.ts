import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPO } from '../support/project.js';

export const readPage = (file) => readFileSync(join(REPO, file), 'utf8');

/** The lines of a page's shell fences, without their comments. */
export function commandsOf(file) {
  const fences = Array.from(readPage(file).matchAll(/^```sh\n(.*?)\n```/gms), ([, text]) => text);
  return fences.flatMap((text) => text.split('\n')).map((line) => line.replace(/\s+#.*/, ''));
}
