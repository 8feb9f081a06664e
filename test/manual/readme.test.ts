import { expect, test } from 'vitest';
import { createPottery, lines } from '../support/pottery.js';
import { BIN, createProject, packdocs, run } from '../support/project.js';
import { commandsOf, readPage } from './commands.js';

const commands = commandsOf('README.md');

test('the finding that the README shows is what the check prints', async () => {
  const page = lines(
    '# `kiln.fire`',
    '',
    '## Inputs',
    '',
    '| Field | Type | Required |',
    '|---|---|---|',
    '| `temp` | number | yes |',
  );
  const { stdout } = await packdocs(createPottery({ 'docs/kiln.md': page }), ['check']);
  expect(stdout).toContain(/^```text\n(.*?)```/ms.exec(readPage('README.md'))[1]);
});

test("its commands for a user's project find drift and accept it", async () => {
  const root = createProject({
    'server.py': lines(
      'from mcp.server.fastmcp import FastMCP',
      'mcp = FastMCP("pottery")',
      '@mcp.tool()',
      'def kiln_fire(): ...',
    ),
    'README.md': lines('It has 3 tools.', '', '- `kiln_fire`: fires.', '- `kiln_sweep`: sweeps.'),
  });
  const codes = [];
  for (const command of [...commands.filter((line) => line.startsWith('packdocs ')), 'packdocs check']) {
    codes.push((await run('bash', ['-c', command.replace('packdocs', `node "${BIN}"`)], { cwd: root })).code);
  }
  expect(codes).toEqual([1, 1, 0, 0]);
});

// A test cannot run the command that runs the tests.
test('its commands for this repository are the ones that CI runs', () => {
  const steps = new Set(
    commands
      .slice(1)
      .filter((line) => line.startsWith('npm '))
      .flatMap((line) => line.split(' && ')),
  );
  const inCi = readPage('.ci/run')
    .split('\n')
    .map((line) => line.replace(/ --.*/, ''));
  expect([...steps]).toEqual(['npm ci', 'npm run build', 'npm test']);
  expect(inCi).toEqual(expect.arrayContaining([...steps]));
});

test('its install line is the one that the getting-started page is tested with', () => {
  expect(commands[0]).toBe(commandsOf('docs/getting-started.md')[0]);
});
