import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fingerprint } from '../../src/catalog/create.js';
import { readSnapshot } from '../../src/catalog/snapshot.js';
import { EXAMPLE_CATALOG } from '../../src/rules/example-catalog.js';
import { editedCatalog } from '../support/pottery.js';
import { createProject, packdocs, REPO } from '../support/project.js';

const read = (content) => readSnapshot(createProject({ 'saved.json': content }), 'saved.json');
const UNKNOWN_SURFACE = { prompts: null, resources: null, env: null, flags: null, launch: null, gaps: [] };
const input = { type: 'object', properties: { id: { type: 'string' } } };
const tools = [
  { name: 'pot_list', inputSchema: input },
  { name: 'pot_get', description: 'Gets a pot.', inputSchema: input, annotations: { readOnlyHint: true } },
];

test.each([[{ tools }], [{ jsonrpc: '2.0', id: 1, result: { tools } }], [tools]])(
  'reads a saved tools/list result',
  (saved) => {
    const common = { kind: 'tool', conditional: false, input, output: null, source: null };
    expect(read(saved)).toEqual({
      version: 1,
      packs: [
        { name: 'pot_get', description: 'Gets a pot.', annotations: { readOnlyHint: true }, ...common },
        { name: 'pot_list', description: '', ...common },
      ],
      pipelines: [],
      unresolved: [],
      pipelinesUnknown: true,
      ...UNKNOWN_SURFACE,
    });
  },
);

test('a catalog saved by 0.1.0 opens whole, and what it could not hold is unknown', () => {
  const saved = readFileSync(join(REPO, 'test/fixtures/snapshots/0.1.0.json'), 'utf8');
  expect(read(saved)).toEqual({ ...JSON.parse(saved), ...UNKNOWN_SURFACE });
});

test('a saved catalog keeps all that is not a tool', () => {
  const source = { file: 'server.ts', line: 3 };
  const surface = {
    prompts: [{ name: 'plan', input, source, server: 'kiln' }],
    resources: [{ name: 'shelf', uri: 'kiln://shelves/{shelf}', source }],
    env: [],
    flags: [{ name: '--port', aliases: ['-p'], default: '80', source }],
    launch: [{ registry: 'npm', name: 'kiln', programs: [{ name: 'kiln', entry: 'cli.js' }], source }],
    gaps: [{ kind: 'env', reason: 'the name is built at run time', ...source }],
  };
  expect(read({ packs: [], ...surface })).toMatchObject(surface);
});

test('a malformed tool is reported and hides no other', () => {
  const catalog = read({ tools: [...tools, { name: 'pot_drop', inputSchema: { required: true } }, 7] });
  expect(catalog.packs.map((pack) => [pack.name, pack.input])).toEqual([
    ['pot_drop', null],
    ['pot_get', input],
    ['pot_list', input],
  ]);
  expect(catalog.unresolved.map(({ reason }) => reason)).toEqual([
    'the inputSchema of pot_drop has a "required" that is not a list of names',
    'tool 4 of the list has no name',
  ]);
});

test('a saved catalog prints back byte for byte, whatever the order of the list', async () => {
  const print = async (saved) => {
    const root = createProject({ 'saved.json': saved, 'packdocs.config.yaml': 'snapshot: saved.json' });
    return (await packdocs(root, ['catalog', '--format', 'json'])).stdout;
  };
  const printed = await print({ tools });
  expect(JSON.parse(printed).packs).toHaveLength(2);
  expect(await print(printed)).toBe(printed);
  expect(await print({ tools: tools.toReversed() })).toBe(printed);
});

test.each([
  ['{"tools": [', 'This is not valid JSON'],
  [{ resources: [] }, 'This is neither a packdocs catalog nor a tools/list result.'],
  [{ tools, nextCursor: '' }, 'This is only one page of a tools/list result'],
  [{ ...EXAMPLE_CATALOG, version: 2 }, 'This packdocs reads catalogs of version 1, not 2.'],
  [{ version: 1, packs: [{ name: 3 }] }, 'The catalog is malformed at packs[0].name'],
  [{ packs: [], resources: [{ name: 'log' }] }, 'The catalog is malformed at resources[0].uri'],
  [`{"packs": ${'['.repeat(10_000)}${']'.repeat(10_000)}}`, 'The JSON nests deeper than the limit of 100 levels.'],
])('refuses bad snapshot %#', (content, message) => {
  expect(() => read(content)).toThrow(`saved.json: ${message}`);
});

test('the fingerprint follows schemas, and not where the code stands', () => {
  const moved = editedCatalog((_, pack) => (pack('kiln.fire').source.line = 99));
  const changed = editedCatalog((_, pack) => pack('kiln.fire').input.required.push('minutes'));
  expect(fingerprint(moved)).toBe(fingerprint(EXAMPLE_CATALOG));
  expect(fingerprint(changed)).not.toBe(fingerprint(EXAMPLE_CATALOG));
});
