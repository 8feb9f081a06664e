// Runs the texts that a reader copies from a recipe's page.
import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'vitest';
import { BIN, createProject, REPO, run } from '../support/project.js';

const PYTHON = process.env.MCP_PYTHON ?? 'python3';
const JITI = join(REPO, 'node_modules/jiti/lib/jiti-cli.mjs');

/** Without what it needs, a test skips with a message, except in CI, where it fails. */
function testIf(command, args, absent) {
  if (process.env.CI || spawnSync(command, args).status === 0) return test;
  console.warn(`Skipping some tests: ${absent}.`);
  return test.skip;
}

export const testWithPython = testIf(PYTHON, ['-c', 'import mcp'], 'no Python with the mcp package is in MCP_PYTHON');
export const testWithJq = testIf('sh', ['-c', 'command -v jq && command -v curl'], 'jq or curl is not on PATH');

/** This checkout stands where `npm link` puts it. `npx` finds it there, and may install nothing. */
function readerEnv(more) {
  const prefix = createProject({ 'bin/.keep': '' });
  symlinkSync(BIN, join(prefix, 'bin/packdocs'));
  return {
    PATH: `${join(prefix, 'bin')}${delimiter}${process.env.PATH}`,
    NO_PROXY: '127.0.0.1',
    no_proxy: '127.0.0.1',
    npm_config_prefix: prefix,
    npm_config_offline: 'true',
    npm_config_yes: 'false',
    // In this repository, npx would run "prepare", and so rebuild dist/ under the other tests.
    npm_config_ignore_scripts: 'true',
    ...more,
  };
}

export function runTypeScript(code, cwd, env) {
  const folder = createProject({ 'recipe.mts': code });
  symlinkSync(join(REPO, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return run(process.execPath, [JITI, join(folder, 'recipe.mts')], { cwd, env: readerEnv(env) });
}

export function runPython(code, cwd, env) {
  return run(PYTHON, [join(createProject({ 'recipe.py': code }), 'recipe.py')], { cwd, env: readerEnv(env) });
}

export const runShell = (code, cwd, env) => run('sh', ['-c', code], { cwd, env: readerEnv(env) });
