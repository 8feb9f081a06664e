import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { updateBaseline } from '../../src/check/update-baseline.js';
import { check, loadCatalog } from '../../src/index.js';
import { lines } from '../support/pottery.js';
import { createProject, packdocs, writeFiles } from '../support/project.js';
import { GLAZE, packsOf, pyServer, reference, STUDIO, told } from './studio.js';

const CONFIG = lines(
  'docs: [README.md]',
  'servers:',
  '  kiln: { root: servers/kiln }',
  '  glaze:',
  '    root: servers/glaze',
  '    source: ["src/**/*.ts"]',
  '    docs: [README.md]',
);
const DRIFTED = {
  ...STUDIO,
  'servers/glaze/README.md': reference({ ...GLAZE, kiln_load: [] }),
  'servers/kiln/README.md': reference({ get_status: ['kiln'], kiln_load: ['shelf'] }),
};
const DRIFT = [
  'glaze servers/glaze/README.md:7 unknown-name kiln_load',
  'kiln servers/kiln/server.py:9 undocumented kiln_fire',
];
const shared = async (...text) => check({ root: createProject({ ...STUDIO, 'README.md': lines(...text) }) });

test.each([
  ['no config', {}],
  ['a config', { 'packdocs.config.yaml': CONFIG }],
])('with %s, each page is held against its own server', async (_, config) => {
  const result = await check({ root: createProject({ ...DRIFTED, ...config }) });
  expect(told(result)).toEqual(DRIFT);
  expect(packsOf(result.catalog).sort()).toEqual([
    'glaze/get_status',
    'glaze/glaze_mix',
    'kiln/get_status',
    'kiln/kiln_fire',
    'kiln/kiln_load',
  ]);
});

test('a run at the root says of a server what a run in its folder says, and so does --server', async () => {
  const root = createProject(DRIFTED);
  const run = async (cwd, ...args) => JSON.parse((await packdocs(cwd, ['check', '--format', 'json', ...args])).stdout);
  const [inFolder, narrowed] = [await run(join(root, 'servers/glaze')), await run(root, '--server', 'glaze')];
  expect(told(narrowed)).toEqual([DRIFT[0]]);
  expect(narrowed.summary).toEqual(inFolder.summary);
  expect(narrowed.findings.map(({ message }) => message)).toEqual(inFolder.findings.map(({ message }) => message));
});

describe('a shared page', () => {
  test('is right where it is true of any server, or of all together', async () => {
    const result = await shared(
      'The studio has 5 tools, or 4 tools by name. The first server has 3 tools, and the second has 2 tools.',
      '',
      'Call `kiln_load`, then `glaze_mix`, `get_status(kiln="a")` or `get_status(bucket="b")`.',
    );
    expect(told(result)).toEqual([]);
  });

  test('is wrong where it is true of none, and its count has no fix', async () => {
    const result = await shared(
      'The studio has 7 tools.',
      '',
      'Call `kiln_lode`, `glaze_mix(shade="a")` and `get_status(pot="a")`.',
    );
    expect(told(result).filter((it) => !it.includes('missing-field'))).toEqual([
      'all README.md:1 stale-count 7',
      'all README.md:3 unknown-name kiln_lode',
      'glaze README.md:3 unknown-input shade',
      'all README.md:3 unknown-input pot',
    ]);
    expect(result.findings[0].message).toContain('glaze has 2, kiln has 3');
    expect(result.findings[0].fix).toBeUndefined();
  });

  test("holds a count in one server's sentence or section against that server", async () => {
    const result = await shared('The `kiln` server has 2 tools.', '', '## Glaze', '', 'It exposes 3 tools.');
    expect(told(result)).toEqual(['kiln README.md:1 stale-count 2', 'glaze README.md:5 stale-count 3']);
  });

  test('documents a tool that the pages of its server lack', async () => {
    const root = createProject({ ...DRIFTED, 'README.md': reference({ kiln_fire: [] }) });
    expect(told(await check({ root }))).toEqual([DRIFT[0]]);
    expect(told(await check({ root, server: 'kiln' }))).toEqual([]);
  });
});

test('a named file is held against its own server', async () => {
  expect(told(await check({ root: createProject(DRIFTED), files: ['servers/glaze/README.md'] }))).toEqual([DRIFT[0]]);
});

test('one baseline holds all, and a run for one server keeps the entries of the others', async () => {
  const root = createProject(DRIFTED);
  await updateBaseline({ root });
  expect((await check({ root })).summary).toMatchObject({ errors: 0, baselined: 2 });
  writeFiles(root, STUDIO);
  expect(await updateBaseline({ root, server: 'glaze', prune: true })).toEqual({ total: 1, added: 0, dropped: 1 });
  expect(readFileSync(join(root, 'packdocs-baseline.json'), 'utf8')).toContain('kiln_fire');
});

test("the top of the config holds for every server, and a server's own keys for it alone", async () => {
  const servers = { kiln: { root: 'servers/kiln', rules: { undocumented: 'off' } }, glaze: { root: 'servers/glaze' } };
  const config = { rules: { 'unknown-name': 'warning', undocumented: 'error' }, servers };
  const { findings } = await check({ root: createProject(DRIFTED), config });
  expect(findings.map(({ rule, severity }) => `${rule} ${severity}`)).toEqual(['unknown-name warning']);
});

test('a server that was not asked for is not started, and its faults stop nothing', async () => {
  const config = {
    servers: {
      kiln: { root: 'servers/kiln' },
      live: { root: 'servers/glaze', server: { command: ['absent-program'] } },
      saved: { snapshot: 'absent.json' },
    },
  };
  expect(told(await check({ root: createProject(DRIFTED), config, server: 'kiln' }))).toEqual([DRIFT[1]]);
});

test('a saved catalog of all serves each server as its snapshot', async () => {
  const root = createProject(DRIFTED);
  writeFiles(root, { 'all.json': await loadCatalog({ root }) });
  const entry = (name) => [name, { root: `servers/${name}`, snapshot: '../../all.json' }];
  expect(told(await check({ root, config: { servers: Object.fromEntries(['kiln', 'glaze'].map(entry)) } }))).toEqual(
    DRIFT,
  );
});

test.each([
  [{ server: 'klin' }, 'There is no server "klin".'],
  [{ config: { servers: { kiln: { root: 'kilns' } } } }, 'The root of the server "kiln", kilns, is not a folder.'],
  [{ config: { servers: { kiln: { sorce: 'a.py' } } } }, 'Unknown key "servers.kiln.sorce". Did you mean "source"?'],
  [{ config: { source: 'a.py', servers: { kiln: {} } } }, '"servers" cannot stand beside "source"'],
  [{ config: { servers: { docs: { root: 'docs' } } } }, 'give the server "docs" a "source", "server" or "snapshot"'],
])('refuses %j', async (options, message) => {
  await expect(check({ root: createProject({ ...STUDIO, 'docs/a.md': '' }), ...options })).rejects.toThrow(message);
});

test.each([
  ['Deprecated: use kiln_fire.', []],
  ['Fires. DEPRECATED: use kiln_fire.', []],
  ['Lists the deprecated glazes.', ['kiln_old']],
])('a tool described as %j with no entry gives %j', async (description, tokens) => {
  const tools = [{ name: 'kiln_old', description, inputSchema: { type: 'object' } }];
  const root = createProject({ 'tools.json': { tools }, 'README.md': '# Kiln\n' });
  expect((await check({ root, config: { snapshot: 'tools.json' } })).findings.map(({ token }) => token)).toEqual(
    tokens,
  );
});

describe('where most tools have no entry', () => {
  const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`pot_${index}`, []]));
  const files = { 'server.py': pyServer(many(12)), 'README.md': reference(many(2)) };

  test('that is said once, with what to do', async () => {
    const { findings } = await check({ root: createProject(files) });
    expect(findings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^The docs have no entry for 10 of the 12 tools.*"docs"/),
    ]);
  });

  test('the baseline accepts each by itself, so that a new one still fails', async () => {
    const root = createProject(files);
    await updateBaseline({ root });
    writeFiles(root, { 'server.py': pyServer(many(13)) });
    expect((await check({ root })).findings.map(({ token }) => token)).toEqual(['pot_12']);
  });
});
