import { afterEach, describe, expect, test, vi } from 'vitest';
import { EXAMPLE_CATALOG } from '../../src/rules/example-catalog.js';
import { RULES } from '../../src/rules/index.js';
import { bareServer } from '../mcp/support.js';
import { number, object, pack, string } from '../pipelines/packs.js';
import { brief, checkRecipes, recipe } from './support.js';

afterEach(() => vi.unstubAllEnvs());

/** Runs the cookbook on a server made of this code. With no `catalog.json` among the files, the server is the catalog. */
function runOn(code, files, { server, ...config } = {}) {
  const snapshot = files['catalog.json'] && 'catalog.json';
  const all = { snapshot, server: { command: ['node', 'server.mjs', '${scratch}'], ...server }, ...config };
  return checkRecipes({ 'server.mjs': bareServer(code), ...files }, all, { live: true });
}

const calling = (name, more = '') => recipe(`steps:\n  - id: only\n    pack: ${name}\n    ${more}`);
const statuses = ({ recipes }) => recipes.map(({ status }) => status);

test('holds an output to its schema, and leaves ambient fields out of that', async () => {
  const outputSchema = { ...object({ heat: number }, ['heat']), additionalProperties: false };
  const result = await runOn(
    `serveTools({ echo: text }, { definitions: { echo: ${JSON.stringify({ outputSchema })} } })`,
    {
      'cookbook/a.md': calling('echo', 'input: { heat: 900, took: 3 }'),
      'cookbook/b.md': calling('echo', 'input: { heat: hot }'),
      'cookbook/c.md': calling('echo', 'input: { heat: 1 }\n    expectExample:\n      heat: 2'),
    },
    { ambient: { outputs: ['took'] } },
  );
  expect(statuses(result)).toEqual(['ran-live', 'failed', 'failed']);
  expect(result.findings.map(brief)).toEqual([
    '5:11 recipe-failed [echo] Step "only" (echo) failed with invalid_output: The output does not fit its schema: "heat" must be number.',
    '8:13 recipe-failed [2] Step "only" (echo) failed with expectation_failed: Expected "heat" to be 2, but it is 1.',
  ]);
});

test('each recipe gets a new process and an empty scratch folder, also after a crash', async () => {
  const code = `import { readdirSync, writeFileSync } from 'node:fs';
    let calls = 0;
    serveTools({
      crash: () => process.exit(1),
      litter() {
        const found = readdirSync(process.argv[2]);
        writeFileSync(process.argv[2] + '/shard', '');
        return text({ found, calls: ++calls });
      },
    })`;
  const litter = calling('litter', 'expect: { found: [], calls: 1 }');
  const result = await runOn(code, {
    'cookbook/a.md': litter,
    'cookbook/b.md': calling('crash'),
    'cookbook/c.md': litter,
  });
  expect(statuses(result)).toEqual(['ran-live', 'failed', 'ran-live']);
});

test('runs only read-only and allowed packs, also behind a pipeline', async () => {
  const names = ['look', 'smash', 'wash'];
  const steps = names.map((name) => ({ id: name, pack: name, input: {} }));
  // The catalog's word that a pack is read-only does not outweigh the server's.
  const packs = names.map((name) => pack(name, null, null, { annotations: { readOnlyHint: name === 'smash' } }));
  const result = await runOn(
    `serveTools({ look: text, wash: text, smash: () => process.exit(1) },
      { definitions: { wash: { annotations: undefined }, smash: { annotations: { readOnlyHint: false } } } })`,
    {
      'catalog.json': { packs, pipelines: [{ id: 'chores', steps }] },
      ...Object.fromEntries(names.map((name) => [`cookbook/${name}.md`, calling(name)])),
      'cookbook/z.md': recipe('pipeline: chores'),
    },
    { live: { allow: ['wa*'] } },
  );
  expect(result.findings).toEqual([]);
  expect(statuses(result)).toEqual(['ran-live', 'schemas-only', 'ran-live', 'schemas-only']);
  expect(result.recipes[3]).toMatchObject({
    reason: 'It calls smash, which is neither read-only nor in live.allow.',
    run: [],
  });
});

test('a job that cannot be followed proves nothing', async () => {
  const result = await runOn(`serveTools({ fire: () => text({ job_id: 1, status: 'queued' }) })`, {
    'cookbook/a.md': calling('fire'),
  });
  expect(result.recipes).toMatchObject([{ status: 'schemas-only', reason: expect.stringContaining('server.jobs') }]);
});

test('a secret passes between steps, but is in no record or finding, and no recipe can name it', async () => {
  vi.stubEnv('KILN_TOKEN', 'secret-4711-secret');
  const steps = `steps:
  - { id: leak, pack: leak }
  - id: use
    pack: use
    input: { key: "\${{ steps.leak.output.key }}", named: "\${KILN_TOKEN}" }
    expect: { isKey: true, isNamed: false, padded: "" }`;
  const result = await runOn(
    `const { KEY } = process.env;
    serveTools({
      leak: () => text({ key: KEY }),
      use: ({ key, named }) => text({ isKey: key === KEY, isNamed: named === KEY, padded: '.'.repeat(110) + KEY }),
    })`,
    { 'cookbook/a.md': recipe(steps) },
    { server: { env: { KEY: '${KILN_TOKEN}' } } },
  );
  expect(result.findings.map(({ message }) => message)).toEqual([expect.stringMatching(/"padded".*\$\{KILN_TOKEN\}…/)]);
  expect(result.recipes[0].run[0].output).toEqual({ key: '${KILN_TOKEN}' });
  expect(JSON.stringify(result)).not.toContain('secret-');
});

test('holds the list of the server against the catalog', async () => {
  const source = { file: 'kiln.go', line: 12 };
  const declared = object({ heat: number, mode: string, old: string, same: { type: 'integer' } }, ['mode']);
  const inputSchema = object({ heat: string, mode: string, fresh: string, same: number, trace: string });
  const packs = [
    pack('fire', declared, null, { source }),
    pack('gone', null, null, { source }),
    pack('maybe', null, null, { conditional: true }),
  ];
  const result = await runOn(
    `serveTools({ fire: text, vent: text, 'cmd.ls': text }, { definitions: { fire: ${JSON.stringify({ inputSchema })} } })`,
    { 'catalog.json': { packs }, 'cookbook/a.md': calling('maybe') },
    { allow: ['cmd.*'], ambient: { inputs: ['trace'] }, live: { allow: ['*'] } },
  );
  expect(result.findings.map(({ file, line, token, message }) => `${file}:${line} [${token}] ${message}`)).toEqual([
    'config:1 [vent] The server lists vent, but the snapshot does not declare it.',
    'kiln.go:12 [heat] The input "heat" of fire is of type number in the snapshot, but string on the server.',
    'kiln.go:12 [mode] The input "mode" of fire is required in the snapshot, but optional on the server.',
    'kiln.go:12 [old] The input "old" of fire is declared in the snapshot, but the server does not list it.',
    'kiln.go:12 [fresh] The input "fresh" of fire is listed by the server, but the snapshot does not declare it.',
    'kiln.go:12 [gone] gone is declared in the snapshot, but the server does not list it.',
  ]);
  expect(result.recipes[0].reason).toBe('It calls maybe, which this server does not offer.');
});

describe('the live examples of the rules', () => {
  const tools = EXAMPLE_CATALOG.packs.map(({ name, input }) => ({ name, inputSchema: input }));
  const exampleServer = `serve({
    'tools/list': () => ({ tools: ${JSON.stringify(tools)} }),
    'tools/call': ({ arguments: { heat } }) => heat > 1300
      ? { ...text({ error: 'too_hot', message: 'The kiln stops at 1300 degrees.' }), isError: true }
      : text({ mug_key: 'mug-1', ok: heat >= 600 }),
  })`;
  const examples = RULES.flatMap(({ id, examples }) =>
    examples.filter(({ live }) => live).map((example) => ({ id, ...example })),
  );

  test.for(examples)('$id: $title', async ({ id, files, config, messages }) => {
    const project = { 'catalog.json': EXAMPLE_CATALOG, 'cookbook/list.md': calling('shelf.list'), ...files };
    const { findings } = await runOn(exampleServer, project, config);
    expect(findings.map(({ rule, message }) => [rule, message])).toEqual(messages.map((message) => [id, message]));
  });
});
