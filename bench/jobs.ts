import { execSync } from 'node:child_process';
import { appendFileSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../src/base/package-root.js';
import type { Job } from './measure.js';

export const BIN = packagePath('bin/packdocs.mjs');

/** A project that may be edited, and the config to check it with. */
export interface Subject {
  root: string;
  config?: string;
}

export const flagsOf = ({ root, config }: Subject): string[] => [
  '--root',
  root,
  ...(config ? ['--config', config] : []),
];

const checkOf = (subject: Subject): Job => ({
  args: [BIN, 'check', ...flagsOf(subject)],
  cwd: subject.root,
  exitCodes: [0, 1],
});

export const emptyCache = (scratch: string): Record<string, string> => ({
  XDG_CACHE_HOME: mkdtempSync(join(scratch, 'cache-')),
});

/** Each run finds an empty cache, and fills it. */
export const coldCheck = (subject: Subject, scratch: string): Job => ({
  ...checkOf(subject),
  prepare: () => emptyCache(scratch),
});

/** Each run follows an edit to the next of these pages. The first finds an empty cache. */
export function checkAfterEdit(subject: Subject, pages: readonly string[], scratch: string): Job {
  const env = emptyCache(scratch);
  let edits = 0;
  const prepare = (): Record<string, string> => {
    appendFileSync(join(subject.root, pages[edits++ % pages.length]!), '\nOne more sentence.\n');
    return env;
  };
  return { ...checkOf(subject), prepare };
}

export function remarkLint(root: string, pages: readonly string[]): Job {
  const preset = packagePath('node_modules/remark-preset-lint-recommended/index.js');
  const flags = ['--no-config', '--no-ignore', '--no-stdout', '--quiet', '--use', preset];
  return { args: [packagePath('node_modules/remark-cli/cli.js'), ...flags, ...pages], cwd: root };
}

/** Installed here, so that `npm ci` brings no binary that only this needs. It runs through the launcher that npm gives it. */
export function rumdlLint(root: string, pages: readonly string[], scratch: string): Job {
  execSync('npm install --prefix . --no-audit --no-fund --prefer-offline --silent rumdl@0.2.75', { cwd: scratch });
  const flags = ['check', '--no-config', '--no-cache'];
  return { args: [join(scratch, 'node_modules/rumdl/bin/rumdl'), ...flags, ...pages], cwd: root, exitCodes: [0, 1] };
}
