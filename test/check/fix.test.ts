import { chmodSync, readFileSync, statSync, symlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planFixes, writeFixes } from '../../src/check/fix.js';
import { openProject } from '../../src/check/project.js';
import { updateBaseline } from '../../src/check/update-baseline.js';
import { brief, createPottery, editedCatalog, lines } from '../support/pottery.js';
import { createProject, packdocs, run, writeFiles } from '../support/project.js';

const textOf = (root, file = 'a.md') => readFileSync(join(root, file), 'utf8');

async function fix(root) {
  const project = await openProject({ root });
  return writeFixes(project, await planFixes(project));
}

const inputsTable = (pack, field, type) =>
  lines(
    `## \`${pack}\``,
    '',
    '### Inputs',
    '',
    '| Field | Type |',
    '|---|---|',
    `| \`${field}\` | ${type} |`,
    '',
    '## More',
  );

/** Blocks of a page, each as written and as it must be after the fix. */
const BLOCKS = [
  ['It ships 20 packs. 🏺\n', 'It ships 5 packs. 🏺\n'],
  ['窑 has **12**\u00A0packs.\n', '窑 has **5**\u00A0packs.\n'],
  ['Call\t`kiln.fyre` “now”.  \n', 'Call\t`kiln.fire` “now”.  \n'],
  [inputsTable('shelf.list', 'limitt', 'integer'), inputsTable('shelf.list', 'limit', 'integer')],
  [inputsTable('kiln.cool', 'minutes', 'boolean'), inputsTable('kiln.cool', 'minutes', 'integer')],
  ...[
    'Call `kiln.teleport`.\n',
    'Only 2 of the packs need heat.\n',
    '> It ships 20 packs.\n',
    'Trailing space   \n',
  ].map((text) => [text, text]),
];
const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
];

test('changes no byte outside a finding, and a second run changes nothing', async () => {
  const blocks = fc.array(fc.tuple(fc.constantFrom(...BLOCKS), fc.constantFrom('\n', '\r\n')), {
    minLength: 1,
    maxLength: 8,
  });
  const property = fc.asyncProperty(blocks, fc.constantFrom(...ENCODINGS), async (page, encode) => {
    const bytes = (side) => encode(page.map(([block, ending]) => `${block[side]}\n`.replaceAll('\n', ending)).join(''));
    const root = createPottery({ 'a.md': bytes(0) });
    await fix(root);
    expect(readFileSync(join(root, 'a.md'))).toEqual(bytes(1));
    expect((await fix(root)).written).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test('one run also mends what an earlier mend brings into view', async () => {
  const root = createPottery({
    'a.md': inputsTable('kiln.cool', 'minutess', 'boolean').replace('kiln.cool', 'kiln.coool'),
  });
  await fix(root);
  expect(textOf(root)).toBe(inputsTable('kiln.cool', 'minutes', 'integer'));
});

test('--dry-run writes nothing, and prints a patch that gives what a real run writes', async () => {
  const root = createPottery({ 'a.md': '\uFEFFIt ships 20 packs.\r\n' });
  const { stdout, code } = await packdocs(root, ['fix', '--dry-run']);
  expect([code, textOf(root)]).toEqual([1, '\uFEFFIt ships 20 packs.\r\n']);
  writeFiles(root, { 'fix.patch': stdout });
  await run('git', ['apply', 'fix.patch'], { cwd: root });
  expect(textOf(root)).toBe('\uFEFFIt ships 5 packs.\r\n');
});

test('keeps the mode of a file, and reports what is left', async () => {
  const root = createPottery({ 'a.md': 'It ships 20 packs. Call `kiln.teleport`.\n' });
  chmodSync(join(root, 'a.md'), 0o640);
  const { stdout, code } = await packdocs(root, ['fix']);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^Fixed 1 finding in 1 file\.\n\na\.md:1:25 {2}error {2}unknown-name/);
  expect(statSync(join(root, 'a.md')).mode & 0o777).toBe(0o640);
});

test('skips a file that changed since it was read, and reports on its new bytes', async () => {
  const root = createPottery({ 'a.md': 'It ships 20 packs.\n', 'b.md': 'It ships 20 packs.\n' });
  const said = [];
  const project = await openProject({ root, onProgress: (line) => said.push(line) });
  const fixes = await planFixes(project);
  writeFiles(root, { 'a.md': 'It ships 21 packs.\n' });
  const { result } = await writeFixes(project, fixes);
  expect([textOf(root), textOf(root, 'b.md')]).toEqual(['It ships 21 packs.\n', 'It ships 5 packs.\n']);
  expect(result.findings.map(brief)).toEqual(['a.md:1 stale-count 21']);
  expect(said).toEqual(['Skipped a.md: The file changed since it was read.']);
});

test('leaves history and suppressed findings alone', async () => {
  const files = {
    'CHANGELOG.md': 'It ships 20 packs.\n',
    'a.md': 'It ships 20 packs. <!-- packdocs-ignore stale-count: hosted -->\n',
  };
  expect((await fix(createPottery(files))).written).toEqual([]);
});

test.each([
  ['a terminal session', lines('```console', '> kiln.fire {"haet": 900}', '```')],
  ['a transcript in prose', lines('## Transcript', '', 'Agent: I will call `kiln.fyre` now.')],
  ['quoted source', lines('```json source="call.json"', '{"name": "kiln.fire", "arguments": {"haet": 900}}', '```')],
])('reports a slip in %s, and leaves it', async (_, text) => {
  const root = createPottery({ 'a.md': `It ships 20 packs.\n\n${text}` });
  const { result } = await fix(root);
  expect(textOf(root)).toBe(`It ships 5 packs.\n\n${text}`);
  expect(result.findings.map(({ token }) => token)).toContainEqual(expect.stringMatching(/haet|fyre/));
});

test('leaves counts and names alone while a registration is unresolved, accepted or not', async () => {
  const catalog = editedCatalog(({ unresolved }) =>
    unresolved.push({ file: 'main.go', line: 3, reason: 'the name is built at run time' }),
  );
  const prose = 'It ships 4 packs. Call `kiln.fyre`.\n\n';
  const root = createPottery({
    'catalog.json': catalog,
    'a.md': prose + inputsTable('kiln.cool', 'minutes', 'boolean'),
  });
  await fix(root);
  expect(textOf(root)).toBe(prose + inputsTable('kiln.cool', 'minutes', 'integer'));
  await updateBaseline({ root });
  await fix(root);
  expect(textOf(root)).toContain('It ships 4 packs.');
});

test("a recipe's advice is checked and mended like any page, and a broken recipe is one finding", async () => {
  const recipe = (name) =>
    lines('---', 'title: List', 'steps: [{ id: list, pack: shelf.list }]', '---', `Call \`${name}\`.`);
  const files = {
    'a.md': 'Hello.',
    'cookbook/list.md': recipe('kiln.fyre'),
    'cookbook/bad.md': '---\ntitle: [\n---\n',
  };
  const root = createPottery(files, { docs: 'a.md', cookbook: 'cookbook' });
  expect((await fix(root)).result.findings.map(({ rule }) => rule)).toEqual(['invalid-recipe']);
  expect(textOf(root, 'cookbook/list.md')).toBe(recipe('kiln.fire'));
});

test('leaves alone, and names, a read-only file and a link that leads out of the root', async () => {
  const stale = 'It ships 20 packs.\n';
  const [root, outside] = [createPottery({ 'a.md': stale, 'b.md': stale }), createProject({ 'c.md': stale })];
  chmodSync(join(root, 'a.md'), 0o444);
  symlinkSync(join(outside, 'c.md'), join(root, 'c.md'));
  const { stderr } = await packdocs(root, ['fix']);
  expect(stderr).toBe('Skipped a.md: The file is read-only.\nSkipped c.md: The file lies outside the root.\n');
  expect(['a.md', 'b.md', 'c.md'].map((file) => textOf(root, file))).toEqual([stale, 'It ships 5 packs.\n', stale]);
});

test('no temporary file has a name that a glob of docs would match', async () => {
  const root = createPottery({ 'docs/a.md': 'It ships 20 packs.\n' }, { docs: 'docs' });
  const seen = new Set();
  const watcher = watch(join(root, 'docs'), (_, name) => seen.add(name));
  await packdocs(root, ['fix']);
  watcher.close();
  expect([...seen].filter((name) => !name.startsWith('.'))).toEqual(['a.md']);
});
