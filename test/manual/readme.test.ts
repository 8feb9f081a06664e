import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cleanClone } from '../support/clone.js';
import { createPottery, lines } from '../support/pottery.js';
import { BIN, createProject, packdocs, run, writeFiles } from '../support/project.js';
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
  const shell = (command) => run('bash', ['-c', command.replace('packdocs', `node "${BIN}"`)], { cwd: root });
  for (const command of [...commands.filter((line) => line.startsWith('packdocs ')), 'packdocs check']) {
    codes.push((await shell(command)).code);
  }
  expect(codes).toEqual([1, 1, 0, 0]);
  expect(readFileSync(join(root, 'packdocs-baseline.json'), 'utf8')).toContain('kiln_sweep');
  expect(readFileSync(join(root, '.github/workflows/packdocs.yml'), 'utf8')).toContain('pull_request');

  appendFileSync(join(root, 'README.md'), lines('- `kiln_vent`: vents.'));
  expect(await shell('packdocs check')).toMatchObject({ code: 1, stdout: expect.stringContaining('kiln_vent') });
});

test('its region is what generate writes into an empty one', async () => {
  const clone = cleanClone();
  writeFiles(clone, {
    'README.md': readPage('README.md').replace(/(?<=<!-- packdocs:tools .*\n)[^]*?(?=<!-- \/)/, ''),
  });
  expect(await packdocs(clone, ['generate', 'README.md'])).toMatchObject({ code: 0, stdout: 'Wrote README.md.\n' });
  expect(readFileSync(join(clone, 'README.md'), 'utf8')).toBe(readPage('README.md'));
});

// Its other commands are run too: the build in test/site/own-site.test.ts, and the rest in getting-started.test.ts.
test('its install line is the one that the getting-started page is tested with', () => {
  expect(commands[0]).toBe(commandsOf('docs/getting-started.md')[0]);
});
