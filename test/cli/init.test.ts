import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { findingsIn, lines } from '../support/pottery.js';
import { commitAll, createProject, packdocs, writeFiles } from '../support/project.js';

const server = (...tools) =>
  lines(
    'from mcp.server.fastmcp import FastMCP',
    'mcp = FastMCP("pottery")',
    ...tools.map((name) => `@mcp.tool()\ndef ${name}(heat: int): ...`),
  );

const createServer = (files = {}) =>
  createProject({
    'src/pottery/server.py': server('kiln_fire', 'kiln_cool'),
    'src/examples/toy.py': server('toy_spin'),
    'tools/release.py': 'print("release")',
    'README.md': lines(
      '# Pottery',
      '',
      'It has 3 tools.',
      '',
      '## Tools',
      '',
      '- `kiln_fire`: fires.',
      '- `kiln_cool`: cools.',
    ),
    'LICENSE.md': 'Yours.',
    'docs/adr/0001-start.md': 'It has 9 tools.',
    'docs/tools/blog/publish.md': 'Publishes a post.',
    'docs/tools/tasks.md': 'Lists tasks.',
    ...files,
  });
const read = (root, file) => readFileSync(join(root, file), 'utf8');

test('with no terminal, writes the config, says what it found, and only offers the rest', async () => {
  const root = createServer();
  const { stdout, code } = await packdocs(root, ['init']);
  expect(code).toBe(0);
  expect(parse(read(root, 'packdocs.config.yaml'))).toEqual({
    version: 1,
    source: ['src/**/*.py', '!src/examples/**'],
    docs: ['README.md', 'docs/**/*.{md,mdx}'],
    history: ['docs/adr/**'],
  });
  expect(stdout).toMatch(/Found 2 tools.*Found 4 pages.*1 error.*init --baseline.*init --workflow/s);
  expect(['packdocs-baseline.json', '.github'].filter((file) => existsSync(join(root, file)))).toEqual([]);
});

test('with --yes the gate is green at once, and a renamed tool turns it red', async () => {
  const root = createServer();
  await packdocs(root, ['init', '--yes']);
  expect(await findingsIn(root)).toEqual([]);
  expect(parse(read(root, '.github/workflows/packdocs.yml')).jobs.check.steps.at(-1).run).toContain(
    'check --format github',
  );
  writeFiles(root, { 'src/pottery/server.py': server('kiln_fire', 'kiln_rest') });
  expect(await findingsIn(root)).toEqual([
    'README.md:8 unknown-name kiln_cool',
    expect.stringContaining('undocumented kiln_rest'),
  ]);
});

test('overwrites nothing', async () => {
  const mine = {
    'packdocs.config.yaml': 'source: src/pottery/server.py',
    'packdocs-baseline.json': '{ "version": 1, "entries": [] }',
    '.github/workflows/packdocs.yml': 'name: mine',
    'website/package.json': '{}',
  };
  const root = createServer(mine);
  expect((await packdocs(root, ['init', '--yes', '--site'])).code).toBe(0);
  for (const [file, text] of Object.entries(mine)) expect(read(root, file)).toBe(text);
});

test('with no config, check detects the same and says so, leaving out what git ignores', async () => {
  const root = createServer({ '.gitignore': 'generated', 'generated/old.py': server('kiln_old') });
  commitAll(root);
  const { stdout, stderr } = await packdocs(root, ['check', '--format', 'json']);
  expect(stderr).toContain('No config found, so using what was detected: src/**/*.py');
  expect(JSON.parse(stdout).findings).toMatchObject([{ rule: 'stale-count', token: '3', truth: '2' }]);
});

test('a project with no docs yet gets its config, and is told what is lacking', async () => {
  const { code, stdout } = await packdocs(createProject({ 'server.py': server('kiln_fire') }), ['init']);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^Wrote packdocs.config.yaml.\nFound 1 tool, but no docs/)]);
});

test.each(['packdocs.config.json', 'packdocs.config.ts'])('writes %s in its own language', async (config) => {
  const root = createServer();
  expect((await packdocs(root, ['init', '--config', config])).code).toBe(0);
  expect(await findingsIn(root, { config })).toEqual(['README.md:3 stale-count 3']);
});

test('finds the README beside the source of a package, and not that of another', async () => {
  const root = createProject({
    'packages/server/src/main.py': server('kiln_fire'),
    'packages/server/README.md': '`kiln_fire` fires. The server has 2 tools.',
    'packages/client/README.md': 'The server has 9 tools.',
  });
  expect(await findingsIn(root)).toEqual(['packages/server/README.md:1 stale-count 2']);
});
