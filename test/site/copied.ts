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

const LOCAL = { NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1' };

export function runTypeScript(code, cwd, env) {
  const folder = createProject({ 'recipe.mts': code });
  symlinkSync(join(REPO, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return run(process.execPath, [JITI, join(folder, 'recipe.mts')], { cwd, env: { ...LOCAL, ...env } });
}

export function runPython(code, cwd, env) {
  return run(PYTHON, [join(createProject({ 'recipe.py': code }), 'recipe.py')], { cwd, env: { ...LOCAL, ...env } });
}

/** `npx` finds this checkout on the PATH, and may install nothing. */
export function runShell(code, cwd, env) {
  const prefix = createProject({ 'bin/.keep': '' });
  symlinkSync(BIN, join(prefix, 'bin/packdocs'));
  const PATH = `${join(prefix, 'bin')}${delimiter}${process.env.PATH}`;
  const npm = { PATH, npm_config_prefix: prefix, npm_config_offline: 'true', npm_config_yes: 'false' };
  return run('sh', ['-c', code], { cwd, env: { ...LOCAL, ...npm, ...env } });
}
