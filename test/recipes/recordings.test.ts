import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { check } from '../../src/check/check.js';
import { bareServer, officialServer } from '../mcp/support.js';
import { createProject, packdocs } from '../support/project.js';
import { READ_NOTES, recipe } from './support.js';

const KEY = 'secret-4711-secret';
const RECORDING = 'cookbook/notes.recording.json';
afterEach(() => vi.unstubAllEnvs());

describe('of server-filesystem', () => {
  const server = { command: officialServer('filesystem', '${scratch}'), env: { API_KEY: '${KILN_KEY}' } };
  const configWith = (whenUnavailable) => ({ server, live: { allow: ['write_file'], whenUnavailable } });
  const root = createProject({ 'packdocs.config.json': configWith('replay'), 'cookbook/notes.md': READ_NOTES });
  let recording, catalog;

  beforeAll(async () => {
    expect(await packdocs(root, ['recipe', 'run', '--record'], { KILN_KEY: KEY })).toMatchObject({ code: 0 });
    recording = readFileSync(join(root, RECORDING), 'utf8');
    catalog = (await packdocs(root, ['catalog', '--format=json'], { KILN_KEY: KEY })).stdout;
  });

  /** A fork's pull request, where the key is empty and no server can start. */
  function checkFork(changes = {}, whenUnavailable = 'replay') {
    vi.stubEnv('KILN_KEY', '');
    const files = { 'catalog.json': catalog, 'cookbook/notes.md': READ_NOTES, [RECORDING]: recording, ...changes };
    const config = {
      ...configWith(whenUnavailable),
      snapshot: 'catalog.json',
      server: { ...server, command: ['./no'] },
    };
    const kept = Object.fromEntries(Object.entries(files).filter(([, text]) => text !== undefined));
    return check({ root: createProject(kept), config, files: ['cookbook'], live: true });
  }
  const edited = (from, to) => ({ 'cookbook/notes.md': READ_NOTES.replace(from, to) });

  function withReadTool(change) {
    const changed = JSON.parse(catalog);
    change(changed.packs.find(({ name }) => name === 'read_text_file').input.properties);
    return { 'catalog.json': changed };
  }

  test('has a version, and no path of the machine that made it', () => {
    expect(JSON.parse(recording)).toMatchObject({
      version: 1,
      calls: { 2: { output: { content: '${scratch}/notes/b.md' } } },
    });
    expect(recording).not.toContain('packdocs-scratch');
  });

  test('is replayed with its date, also after prose has changed', async () => {
    const { findings, recipes } = await checkFork(withReadTool((fields) => (fields.head.description = 'Other words.')));
    expect(findings).toEqual([]);
    expect(recipes).toMatchObject([{ status: 'replayed', recordedAt: JSON.parse(recording).recordedAt }]);
    expect(recipes[0].run[3].error.sent).toMatch(/^ENOENT: .*\$\{scratch\}\/absent\.md/);
  });

  test('fails an expectation that it does not meet', async () => {
    const { findings, recipes } = await checkFork(edited('$contains: Monday', '$contains: Sunday'));
    expect(recipes[0].status).toBe('failed');
    expect(findings).toMatchObject([{ rule: 'recipe-failed', token: 'Sunday' }]);
  });

  test.each([
    ['the input of step "read" has changed', () => edited('example: a.md', 'example: b.md')],
    ['its calls have changed', () => edited('pack: read_text_file', 'pack: read_file')],
    ['its files have changed', () => edited('Fire on Monday.', 'Rest on Sunday.')],
    ['the schemas of read_text_file have changed', () => withReadTool((fields) => (fields.title = { type: 'string' }))],
    ['the recipe has no recording', () => ({ [RECORDING]: undefined })],
  ])('proves nothing where %s', async (reason, changes) => {
    const { findings, recipes, unchecked } = await checkFork(changes());
    expect(findings).toEqual([]);
    expect(recipes).toMatchObject([{ status: 'schemas-only', reason: expect.stringContaining(reason), run: [] }]);
    expect(unchecked).toContainEqual(expect.objectContaining({ reason: expect.stringContaining(reason) }));
  });

  test.each([
    ['is not valid JSON', () => recording.slice(0, 99)],
    ['needs a newer packdocs', () => recording.replace('"version": 1', '"version": 2')],
  ])('one that %s is an error', async (message, text) => {
    const { findings } = await checkFork({ [RECORDING]: text() });
    expect(findings).toMatchObject([{ file: RECORDING, severity: 'error', message: expect.stringContaining(message) }]);
  });

  test('is not used by "skip" or "fail"', async () => {
    const reason = 'The server is unavailable, since KILN_KEY is unset or empty.';
    const { recipes, unchecked } = await checkFork({}, 'skip');
    expect(recipes).toMatchObject([{ status: 'schemas-only', reason }]);
    expect(unchecked.map(({ rule }) => rule)).toContain('server-mismatch');
    await expect(checkFork({}, 'fail')).rejects.toThrow('KILN_KEY is unset or empty');
  });

  test('needs no snapshot where the server lists its tools without the key, and is never a live run', async () => {
    const { code, stdout } = await packdocs(root, ['recipe', 'run', '--require-live']);
    expect(stdout).toMatch(/^replayed {2}cookbook\/notes\.md {2}Held against its recording of 20\d\d-/);
    expect([code, stdout]).toEqual([1, expect.stringContaining('1 of 1 recipe did not run live; 1 was replayed.')]);
  });

  test('is left as it is by --record with no key', async () => {
    expect(await packdocs(root, ['recipe', 'run', '--record'])).toMatchObject({ code: 2 });
    expect(readFileSync(join(root, RECORDING), 'utf8')).toBe(recording);
  });
});

describe('of a server that needs its key, and gives it back', () => {
  const code = `const { KEY, REGION } = process.env;
    if (!KEY) process.exit(1);
    serveTools({ whoami: () => text({ key: KEY, region: REGION }), use: text });`;
  const steps = (expectation) =>
    recipe(`steps:
  - { id: me, pack: whoami, expect: ${expectation} }
  - { id: use, pack: use, input: { key: "\${{ steps.me.output.key }}" } }`);
  const root = createProject({
    'server.mjs': bareServer(code),
    'packdocs.config.json': {
      server: { command: ['node', 'server.mjs'], env: { KEY: '${KILN_KEY}', REGION: '${KILN_REGION}' } },
      live: { whenUnavailable: 'replay' },
    },
    'cookbook/notes.md': steps('{}'),
    'cookbook/region.md': steps('{ region: stoke-on-trent }'),
  });

  test('holds no secret, and is not made where only a secret would pass', async () => {
    const env = { KILN_KEY: KEY, KILN_REGION: 'stoke-on-trent' };
    const { code, stdout } = await packdocs(root, ['recipe', 'run', '--record'], env);
    const recording = readFileSync(join(root, RECORDING), 'utf8');
    expect(JSON.parse(recording).calls[1].input).toEqual({ key: '${KILN_KEY}' });
    expect(recording + stdout).not.toContain(KEY);
    expect([code, stdout]).toEqual([1, expect.stringContaining('It passed live, but is not recorded')]);
    expect(() => readFileSync(join(root, 'cookbook/region.recording.json'))).toThrow('ENOENT');
  });

  test('with no other catalog, the error says what to add', async () => {
    const { code, stderr } = await packdocs(root, ['recipe', 'run']);
    expect([code, stderr]).toEqual([2, expect.stringContaining('Give the catalog a "source" or a "snapshot"')]);
  });
});
