import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PackdocsError } from '../../src/base/errors.js';
import { Cache } from '../../src/cache/cache.js';
import { FolderStore } from '../../src/cache/folder-store.js';
import { checkProject } from '../../src/check/check.js';
import { extractHere } from '../../src/check/ground-truth.js';
import { openProject } from '../../src/check/project.js';
import { commitAll, createProject, writeFiles } from '../support/project.js';

const server = (...tools) =>
  [
    "import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';",
    "import { z } from 'zod';",
    "import { FIRE, fire } from '../lib/fire.js';",
    "const server = new McpServer({ name: 'kiln', version: process.env.KILN_VERSION });",
    'server.registerTool(FIRE, { inputSchema: { heat: z.number() } }, (input) => fire(input));',
    ...tools.map((name) => `server.registerTool('${name}', { inputSchema: {} }, () => done());`),
  ].join('\n');
const library = (name, field) => `export const FIRE = '${name}';\nexport const fire = (input) => burn(input.${field});`;
const launch = (name, env) =>
  '```json\n' + JSON.stringify({ mcpServers: { kiln: { command: 'npx', args: [name], env } } }) + '\n```';

/** Each says something that another page, the source or a file beside them decides. */
const TEXTS = [
  'It has 3 tools, and 1 decision.',
  '## Tools\n\n- `kiln_fire`\n- `kiln_cool`\n- `kiln_sweep`',
  '## Tools\n\n- `fire`\n- `kiln_cool`\n- `kiln_vent`',
  'See `kiln_sweep`, and `kiln_glow`.',
  'Call the `kiln_glow` tool.',
  'Use `mcp__oven__kiln_cool`.',
  'Call the `mcp__oven__pot_turn` tool.',
  '## `kiln_fire`\n\nInputs:\n\n- `heat` (number)\n- `vent` (boolean)',
  'See [the guide](docs/b.md), [the log](logs/kiln.txt) and `lib/other.ts`.',
  '> burn(input.vent)\n>\n> --- `lib/fire.ts`',
  '## SRC-1\n\nA source.',
  'As SRC-1 says.',
  '--8<-- "docs/b.md"',
  '--8<-- "parts/part.md"',
  'Fire at {heat}, <b>then</b> call the `kiln_rest` tool.',
  launch('kiln-mcp', { KILN_VERSION: '1', GLAZE_KEY: 'x' }),
  launch('@other/kiln-mcp', {}),
  'Set `GLAZE_KEY` or `KILN_MODE` first.',
  '---\ntitle: [\n---',
];
const PAGES = ['README.md', 'docs/a.md', 'docs/b.md', 'docs/c.md', 'parts/part.md'];
const CONFIG = `source: src\ndocs: [README.md, docs]\nrecords: ['SRC-\\d+']\ncounts: { decisions: { files: 'adr/*', nouns: [decision, decisions] } }\n`;
const OTHERS = {
  'src/server.ts': [server('kiln_cool', 'kiln_vent'), server('kiln_cool', 'kiln_sweep'), server()],
  'lib/fire.ts': [library('kiln_fire', 'vent'), library('kiln_fire', 'heat'), library('kiln_burn', 'vent')],
  'lib/other.ts': ["export const table = 'kiln_sweep';", 'process.env.GLAZE_KEY; process.env.KILN_MODE;'],
  'package.json': [
    { name: 'kiln-mcp', bin: 'index.js', version: '1.0.0' },
    { name: 'oven-mcp', bin: 'index.js' },
  ],
  'manifest.json': [{ manifest_version: '0.2', server: {}, version: '1.0.0', tools: [{ name: 'kiln_sweep' }] }],
  'packdocs.config.yaml': [CONFIG, `${CONFIG}allow: [kiln_glow]\n`, `${CONFIG}reference: docs/a.md\n`],
  'docusaurus.config.js': ['export default {};'],
  '.gitignore': ['logs\n'],
  'logs/kiln.txt': [''],
  'adr/1.txt': [''],
};
const FILES = [...PAGES, ...Object.keys(OTHERS)];

const pageText = fc.array(fc.constantFrom(...TEXTS), { minLength: 1, maxLength: 3 }).map((parts) => parts.join('\n\n'));
const page = fc.constantFrom(...PAGES);
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ write: page, content: pageText }) },
  {
    weight: 4,
    arbitrary: fc.constantFrom(
      ...Object.entries(OTHERS).flatMap(([write, contents]) => contents.map((content) => ({ write, content }))),
    ),
  },
  { weight: 1, arbitrary: fc.record({ remove: fc.constantFrom(...FILES) }) },
  { weight: 1, arbitrary: fc.record({ from: page, to: page }) },
);

function apply(root, { write, content, remove, from, to }) {
  if (write) writeFiles(root, { [write]: content });
  if (remove) rmSync(join(root, remove), { force: true });
  if (from && existsSync(join(root, from))) {
    mkdirSync(dirname(join(root, to)), { recursive: true });
    renameSync(join(root, from), join(root, to));
  }
}

async function outcome(root, store, { onStep, ...means } = {}) {
  const cache = new Cache(store);
  try {
    return JSON.stringify(await checkProject(await openProject({ root, onStep }, { cache, ...means })), null, 1);
  } catch (error) {
    if (error instanceof PackdocsError) return error.message;
    throw error;
  } finally {
    cache.save();
  }
}

function start(texts) {
  const firsts = Object.entries(OTHERS)
    .slice(0, 6)
    .map(([file, [first]]) => [file, first]);
  const root = createProject(Object.fromEntries([...firsts, ...PAGES.map((file, index) => [file, texts[index]])]));
  commitAll(root);
  return { root, store: new FolderStore(createProject(), 'build') };
}

test(
  'after any edits, renames and deletions, a cached run gives what a cold one does',
  { timeout: 600_000 },
  async () => {
    const outcomes = new Set();
    const texts = fc.array(pageText, { minLength: PAGES.length, maxLength: PAGES.length });
    await fc.assert(
      fc.asyncProperty(texts, fc.array(step, { minLength: 12, maxLength: 12 }), async (first, steps) => {
        const { root, store } = start(first);
        for (const next of [{}, ...steps]) {
          apply(root, next);
          const cold = await outcome(root);
          expect(await outcome(root, store)).toBe(cold);
          outcomes.add(cold.replaceAll(root, ''));
        }
      }),
      { seed: 20, numRuns: 15, endOnFailure: true },
    );
    expect(outcomes.size).toBeGreaterThan(90);
  },
);

test('after an edit to one page, no source is read and no other page is judged', async () => {
  const { root, store } = start([TEXTS[1], TEXTS[7], TEXTS[8], TEXTS[0], '']);
  const work = async () => {
    const done = [];
    const extractOnThread = (...request) => (done.push('source'), extractHere(...request));
    await outcome(root, store, { extractOnThread, onStep: (step) => /^Checking/.test(step) && done.push(step) });
    return done;
  };
  expect(await work()).toHaveLength(6);
  expect(await work()).toEqual([]);
  writeFiles(root, { 'docs/c.md': 'It has 4 tools.' });
  expect(await work()).toEqual(['Checking page 1 of 1']);
});
