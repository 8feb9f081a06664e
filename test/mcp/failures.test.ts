import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { listCatalog } from '../../src/mcp/index.js';
import { BIN, createProject, packdocs } from '../support/project.js';
import { bareServer, configWith, isRunning, STUBBORN_FAMILY } from './support.js';

const PATIENTLY = { timeout: 30_000, interval: 100 };
const pidsIn = (root) => JSON.parse(readFileSync(join(root, 'pids'), 'utf8'));
const expectNoneLeft = (root) => vi.waitFor(() => expect(pidsIn(root).filter(isRunning)).toEqual([]), PATIENTLY);

function projectWith(code, server = {}) {
  return createProject({
    'server.mjs': bareServer(`${STUBBORN_FAMILY}\nconsole.error('the kiln is cold');\n${code}`),
    'packdocs.config.json': { server: { command: ['node', 'server.mjs', '${scratch}'], ...server } },
  });
}

test.concurrent.for([
  ['hangs', '', 'did not answer within 4 s (server.timeout)', { timeout: 4 }],
  ['dies', 'process.exit(3)', 'exited with code 3'],
  ['is killed', 'process.kill(process.pid, "SIGKILL")', 'was ended by SIGKILL'],
  ['prints junk', 'console.log("Welcome!")', 'printed something other than MCP on standard output: "Welcome!"'],
  ['floods', 'process.stdout.write("x".repeat(17 * 2 ** 20))', 'sent a reply over the limit of 16 MiB'],
])('a server that %s gives exit 2 with the end of its standard error', async ([, code, fault, server], { expect }) => {
  const root = projectWith(code, server);
  expect(await packdocs(root, ['catalog'])).toEqual({
    code: 2,
    stdout: '',
    stderr: `packdocs: The server (node server.mjs \${scratch}) ${fault}. The end of its standard error:\n  | the kiln is cold\n`,
  });
  await expectNoneLeft(root);
});

test('a server that behaves is ended too, with all that it started', async () => {
  const config = configWith(`${STUBBORN_FAMILY} serveTools({ a: text });`);
  expect((await listCatalog(config)).packs).toHaveLength(1);
  await expectNoneLeft(config.root);
});

test('a program that does not exist is named', async () => {
  await expect(listCatalog(configWith('', { command: ['./no-such-kiln'] }))).rejects.toThrow(
    'The server (./no-such-kiln) could not be started: there is no such program.',
  );
});

test.each(['SIGINT', 'SIGTERM'])('%s leaves no process and no scratch folder', async (signal) => {
  const root = projectWith('writeFileSync("scratch", process.argv[2])');
  const cli = spawn(process.execPath, [BIN, 'catalog'], { cwd: root, stdio: 'ignore' });
  const scratch = () => readFileSync(join(root, 'scratch'), 'utf8');
  await vi.waitFor(() => expect(existsSync(scratch())).toBe(true), PATIENTLY);
  expect(pidsIn(root).filter(isRunning)).toHaveLength(2);
  cli.kill(signal);
  expect(await once(cli, 'exit')).toEqual([null, signal]);
  await expectNoneLeft(root);
  expect(existsSync(scratch())).toBe(false);
});
