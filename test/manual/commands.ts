import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPO, run } from '../support/project.js';

export const readPage = (file) => readFileSync(join(REPO, file), 'utf8');

/** The lines of a page's shell fences, without their comments. */
export function commandsOf(file) {
  const fences = Array.from(readPage(file).matchAll(/^```sh\n(.*?)\n```/gms), ([, text]) => text);
  return fences.flatMap((text) => text.split('\n')).map((line) => line.replace(/\s+#.*/, ''));
}

/** Runs the README's line for one of this repository's scripts, from where its `npm ci` has ended. */
export function runAfterInstall(script, clone, env) {
  const line = commandsOf('README.md').find((command) => command.startsWith('npm ci && ') && command.endsWith(script));
  return run('bash', ['-c', line.replace('npm ci && ', '')], { cwd: clone, env });
}
