import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'vitest/config';

const TESTS = globSync('test/**/*.test.ts', { ignore: 'test/fixtures/**' });

/** Servers, browsers, site builds and installs, and the inputs that run up to a limit. */
const SLOW_PATH = /^test\/(?:cli|decks|lsp|manual|mcp|registry|site)\/|\/(?:limits|live|thread)\.test\.ts$/;
const RUNS_THE_BUILD = /\bpackdocs\(|\bBIN\b|\blive: true/;

const isSlow = (file: string): boolean => SLOW_PATH.test(file) || RUNS_THE_BUILD.test(readFileSync(file, 'utf8'));

export default defineConfig({
  test: {
    // Much of a test's time is spent waiting for a process, so no core needs to be kept free.
    maxWorkers: '100%',
    // Many tests start real processes; these only end a hang, and measure nothing.
    testTimeout: 120_000,
    hookTimeout: 600_000,
    env: { XDG_CACHE_HOME: resolve('node_modules/.cache/tests') },
    projects: [
      // These import the source itself, so they need no compile.
      { extends: true, test: { name: 'quick', include: TESTS.filter((file) => !isSlow(file)) } },
      { extends: true, test: { name: 'slow', include: TESTS.filter(isSlow) } },
    ],
  },
});
