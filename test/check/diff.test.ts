import { expect, test } from 'vitest';
import { diff } from '../../src/check/diff.js';
import { brief, createPottery, editedCatalog, lines } from '../support/pottery.js';
import { commitAll, createProject, packdocs, run, writeFiles } from '../support/project.js';

const server = (heat, cool) => `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';

const server = new McpServer({ name: 'pottery', version: '1.0.0' });
server.registerTool('kiln_fire', { description: 'Fires.', inputSchema: { ${heat}: z.number() } }, fire);
server.registerTool('${cool}', { description: 'Cools.', inputSchema: {} }, cool);
`;
const README = lines(
  '## Tools',
  '',
  '- `kiln_fire`',
  '  - `heat` (number, required)',
  '- `kiln_cool`',
  '- `kiln_sweep`',
);
const RECIPE = lines(
  '---',
  'title: Fire',
  'steps:',
  '  - id: fire',
  '    pack: kiln_fire',
  '    input: { heat: 900 }',
  '---',
);
const impact = ({ changes }) =>
  changes.map(({ kind, subject, findings }) => [`${kind} ${subject}`, ...findings.map(brief)]);

test('reads the old source from git, leaves the work tree alone, and names what each change breaks', async () => {
  const top = createProject({
    'app/packdocs.config.yaml': 'source: [src/*.ts]\ncookbook: cookbook',
    'app/src/server.ts': server('heat', 'kiln_cool'),
    'app/README.md': README,
    'app/cookbook/fire.md': RECIPE,
  });
  commitAll(top);
  writeFiles(top, { 'app/src/server.ts': server('degrees', 'kiln_rest') });

  const [field, pack, ...others] = impact(await diff('HEAD', { root: `${top}/app` }));
  expect(field).toEqual(
    expect.arrayContaining([
      'renamed kiln_fire',
      'README.md:4 unknown-input heat',
      'cookbook/fire.md:6 bad-wiring heat',
    ]),
  );
  expect(pack).toEqual([
    'renamed kiln_rest',
    'README.md:5 unknown-name kiln_cool',
    'src/server.ts:6 undocumented kiln_rest',
  ]);
  expect(others).toEqual([]);
  expect(field.join()).not.toContain('kiln_sweep');
  expect((await run('git', ['status', '--porcelain'], { cwd: top })).stdout).toBe(' M app/src/server.ts\n');
});

test('prints Markdown in which a name stays text, and lists a stale count once', async () => {
  const added = (name) => ({ name, kind: 'pack', input: null });
  const root = createPottery({
    'old.json': editedCatalog(() => {}),
    'catalog.json': editedCatalog(({ packs }) => packs.push(added('a`<b>'), added('wheel.spin'))),
    'a.md': 'It ships 5 packs.\n',
  });
  const { stdout, code } = await packdocs(root, ['diff', 'old.json', '--format', 'markdown']);
  expect(code).toBe(0);
  expect(stdout.replace(/(a\.md:1`).*/, '$1 …')).toBe(
    lines(
      '## Catalog changes\n',
      '2 changes since `old.json`, 0 breaking; 1 line of docs and recipes made wrong.\n',
      '### Safe for callers\n',
      '- pack `` a`<b> `` added',
      '  - `a.md:1` …',
      '- pack `wheel.spin` added',
      '  - 1 line listed above',
    ),
  );
});

test('a committed snapshot is read at the ref', async () => {
  const root = createPottery({ 'a.md': 'Call `shelf.list` or `kiln.cool`.\n' });
  commitAll(root);
  expect((await packdocs(root, ['diff', 'main'])).stdout).toBe('The catalog has not changed since main.\n');
  writeFiles(root, { 'catalog.json': editedCatalog(({ packs }) => packs.splice(2, 1)) });
  expect(impact(await diff('main', { root }))).toEqual([['removed kiln.cool', 'a.md:1 unknown-name kiln.cool']]);
});

test.each(['nowhere', '--output=x'])('refuses the base %s', async (base) => {
  const root = createPottery({ 'a.md': 'Hello.\n' });
  commitAll(root);
  await expect(diff(base, { root })).rejects.toThrow(`"${base}" is neither a file nor a commit`);
});

test('names the prose that uses the last pack of a family, unless it says that the pack is gone', async () => {
  const root = createPottery({
    'old.json': editedCatalog(() => {}),
    'catalog.json': editedCatalog(
      (catalog) => (catalog.packs = catalog.packs.filter(({ name }) => name !== 'shelf.list')),
    ),
    'a.md': lines(
      'See what `shelf.list` gives.',
      '',
      '`shelf.list` was removed. Allow `shelf.list*` in the client.',
      '',
      'The hosted edition keeps `shelf.list`. <!-- packdocs-ignore unknown-name: hosted -->',
    ),
  });
  expect(impact(await diff('old.json', { root }))).toEqual([['removed shelf.list', 'a.md:1 unknown-name shelf.list']]);
});

test('refuses a ref where the source lies outside the repository', async () => {
  const top = createProject({
    'docs/packdocs.config.yaml': 'source: [../server.ts]',
    'docs/README.md': README,
    'server.ts': server('heat', 'kiln_cool'),
  });
  commitAll(`${top}/docs`);
  await expect(diff('HEAD', { root: `${top}/docs` })).rejects.toThrow('../server.ts lies outside the repository');
});

test('source that only moved is no change', async () => {
  const root = createProject({
    'packdocs.config.yaml': 'source: src',
    'README.md': README,
    'src/server.ts': server('heat', 'kiln_cool'),
  });
  commitAll(root);
  await run('git', ['mv', 'src', 'lib'], { cwd: root });
  writeFiles(root, { 'packdocs.config.yaml': 'source: lib' });
  expect((await diff('HEAD', { root })).changes).toEqual([]);
});

test('says so where there is no repository', async () => {
  await expect(diff('HEAD', { root: createPottery({ 'a.md': 'Hello.' }) })).rejects.toThrow('git finds no repository');
});
