import { expect, test } from 'vitest';
import { printable } from '../../src/report/terminal.js';
import { createPottery, editedCatalog } from '../support/pottery.js';
import { createProject, packdocs } from '../support/project.js';

const NAME = '::error::a\n  ::stop-commands::b\r::warning::c \u001B[2J\u009B1m\u202E ##[error]d';

/** The lines that a terminal or GitHub's runner would act on. */
const activeLines = (output) =>
  output.split('\n').filter((line) => /^\s*::|##\[|[\p{Cc}\u202E]/u.test(line.replace(/^::error file=\S+?::/, 'x')));

const root = createPottery(
  {
    'a.md': 'It ships 2 packs. ##[error]e',
    'old.json': editedCatalog(() => {}),
    'catalog.json': editedCatalog(rename),
  },
  { reference: undefined },
);

function rename({ packs }) {
  packs[0].name = NAME;
}

test.for(['check', 'check --format github', 'catalog', 'diff old.json'])(
  'a name stays inert in %s',
  async (command) => {
    const { stdout, stderr } = await packdocs(root, command.split(' '), { GITHUB_STEP_SUMMARY: '' });
    expect(stdout).toContain('stop-commands');
    expect(activeLines(stdout + stderr)).toEqual([]);
  },
);

test('leaves ordinary names as they are', () => {
  expect(printable('kiln::fire ## [a] 窑')).toBe('kiln::fire ## [a] 窑');
});

test("a server's message stays inert", async () => {
  const said = JSON.stringify(NAME);
  const project = createProject({
    'server.mjs': `console.error(${said});
      process.stdin.on('data', (line) => {
        console.log(JSON.stringify({ jsonrpc: '2.0', id: JSON.parse(line).id, error: { code: -1, message: ${said} } }));
      });`,
    'packdocs.config.json': { server: { command: ['node', 'server.mjs'] } },
  });
  const { stdout, stderr } = await packdocs(project, ['catalog']);
  expect(stderr).toMatch(/answered with the error .*stop-commands/);
  expect(activeLines(stdout + stderr)).toEqual([]);
});
