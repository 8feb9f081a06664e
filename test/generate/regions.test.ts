import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { describe, expect, test } from 'vitest';
import { applyChanges, planRegions } from '../../src/check/generate.js';
import { openProject } from '../../src/check/project.js';
import { check } from '../../src/index.js';
import { createPottery, editedCatalog, findingsIn, lines } from '../support/pottery.js';
import { writeFiles } from '../support/project.js';

const region = (request) => `<!-- packdocs:${request} -->\n<!-- /packdocs -->\n`;
const COUNT = 'It has <!-- packdocs:count tools -->3<!-- /packdocs --> tools.';
const read = (root, file = 'README.md') => readFileSync(join(root, file), 'utf8');

async function generate(root) {
  const { changes } = await planRegions(await openProject({ root }));
  await applyChanges(root, changes);
  return changes.map(({ file }) => file);
}

async function filled(page, files = {}, config = {}) {
  const root = createPottery({ 'README.md': page, ...files }, config);
  await generate(root);
  return read(root);
}

const outline = (page) => page.match(/^#+ .*|(?<=^\| `)[^`]+/gm);

const EVERY_KIND = [
  '# Pottery\n',
  `${COUNT}\n`,
  ...['tools group=prefix', 'inputs kiln.fire', 'outputs kiln.fire', 'reference', 'recipes'].map(region),
].join('\n');

test.for([
  ['README.md', EVERY_KIND],
  ['page.mdx', EVERY_KIND.replaceAll('<!--', '{/*').replaceAll('-->', '*/}')],
])('fills %s once, so that the check and Prettier have nothing to say', async ([file, page]) => {
  const root = createPottery({ [file]: page });
  expect((await findingsIn(root)).filter((finding) => finding.includes('stale-region'))).toHaveLength(6);
  expect([await generate(root), await generate(root), await findingsIn(root)]).toEqual([[file], [], []]);
  expect(await format(read(root, file), { filepath: file })).toBe(read(root, file));
});

test('changes no byte outside a region, and keeps the line endings and the byte-order mark', async () => {
  const around = (inside) =>
    `\uFEFF*  odd   \t\n\r\n<!--PackDocs:Tools only = "kiln.cool"-->${inside}<!--/packdocs-->\r\nno end`;
  const page = await filled(around('\r\nold\r\n'), {
    'catalog.json': editedCatalog((_, pack) => (pack('kiln.cool').description = 'Cools.')),
  });
  expect(page).toBe(
    around(
      '\r\n\r\n| Pack        | Description |\r\n| ----------- | ----------- |\r\n| `kiln.cool` | Cools.      |\r\n\r\n',
    ),
  );
});

test('writes nothing where a page is read-only, or its encoding cannot hold the change', async () => {
  const locked = createPottery({ 'README.md': COUNT, 'b.md': COUNT });
  chmodSync(join(locked, 'b.md'), 0o444);
  await expect(generate(locked)).rejects.toThrow('b.md: The file is read-only');
  expect(read(locked)).toBe(COUNT);

  const legacy = (page) => createPottery({ 'README.md': Buffer.from(page, 'latin1') });
  await expect(generate(legacy(`${COUNT.replace('3', 'ä')} é`))).rejects.toThrow('Save it as UTF-8');
  const root = legacy(`${COUNT} é`);
  await generate(root);
  expect(readFileSync(join(root, 'README.md'), 'latin1')).toBe(`${COUNT.replace('3', '5')} é`);
});

test('a region stays inside its list item or its quote', async () => {
  for (const [lead, indent] of [
    ['- Tools:\n\n', '  '],
    ['', '> '],
  ]) {
    const root = createPottery({ 'README.md': lead + region('tools').replace(/^(?=.)/gm, indent) });
    await generate(root);
    expect(read(root).match(new RegExp(`^${indent}\\|`, 'gm'))).toHaveLength(7);
    expect(await generate(root)).toEqual([]);
  }
});

test('a marker in code or in front matter is an example', async () => {
  const page = lines(
    '---',
    'title: <!-- packdocs:tools -->',
    '---',
    '`<!-- /packdocs -->`',
    '',
    '```md',
    region('tools'),
    '```',
  );
  expect(await filled(page)).toBe(page);
});

describe('tools', () => {
  test.for([
    ['only=kiln.*', ['kiln.cool', 'kiln.fire']],
    ['only=kiln.*, clay.mix except=kiln.cool', ['clay.mix', 'kiln.fire']],
    ['access=read-only', ['shelf.list']],
    ['only="clay.* kiln.*" group=prefix', ['### clay', 'clay.mix', '### kiln', 'kiln.cool', 'kiln.fire']],
    ['only=clay.*,shelf.* group=access', ['### read-only', 'shelf.list', '### write', 'clay.mix']],
  ])('%s', async ([options, expected]) => {
    const catalog = editedCatalog((_, pack) => (pack('shelf.list').annotations = { readOnlyHint: true }));
    expect(outline(await filled(`## Tools\n\n${region(`tools ${options}`)}`, { 'catalog.json': catalog }))).toEqual([
      '## Tools',
      ...expected,
    ]);
  });
});

test('lists prompts, resources, variables and flags', async () => {
  const source = null;
  const catalog = editedCatalog((edited) =>
    Object.assign(edited, {
      prompts: [{ name: 'plan', source, input: { properties: { clay: {}, hue: {} }, required: ['clay'] } }],
      resources: [{ name: 'shelf', uri: 'kiln://shelves/{shelf}', source }],
      env: [{ name: 'KILN_KEY', required: true, description: 'Opens it.', source }],
      flags: [{ name: '--port', aliases: ['-p'], default: '80', source }],
    }),
  );
  const page = await filled(['prompts', 'resources', 'env', 'flags'].map(region).join('\n'), {
    'catalog.json': catalog,
  });
  expect(page.replace(/ +/g, ' ').match(/^\| `.*/gm)).toEqual([
    '| `plan` | `clay`, `hue?` |',
    '| `kiln://shelves/{shelf}` | shelf |',
    '| `KILN_KEY` | yes | Opens it. |',
    '| `--port`, `-p` | `80` |',
  ]);
});

test('a list that is not known is left as it is, and counts as unchecked', async () => {
  const root = createPottery({ 'README.md': region('prompts') });
  expect(await generate(root)).toEqual([]);
  expect((await check({ root })).byRule['stale-region']).toEqual({ verified: 0, drifted: 0, unchecked: 1 });
});

test('links each recipe from the page', async () => {
  const recipe = lines('---', 'title: A [mug]', 'steps: [{ id: a, pack: shelf.list }]', '---');
  const root = createPottery(
    { 'docs/a.md': region('recipes'), 'cookbook/my mug.md': recipe },
    { cookbook: 'cookbook' },
  );
  await generate(root);
  expect(read(root, 'docs/a.md')).toContain('| [A \\[mug\\]](../cookbook/my%20mug.md) |');
});

test.for([
  ['<!-- packdocs:tools -->\n', 'The region "tools" is not closed'],
  [`<!-- packdocs:env -->\n\n${region('tools')}`, 'The region "env" is not closed'],
  ['<!-- /packdocs -->\n', 'This marker closes no region'],
  [region('tool'), '"tool" is no kind of region. Did you mean "tools"?'],
  [region('inputs kiln.fir'), 'There is no pack "kiln.fir". Did you mean "kiln.fire"?'],
  [region('inputs'), 'The region needs one more word'],
  [region('tools only=oven.*'), 'There is no pack "oven.*"'],
  [region('tools grup=prefix'), '"grup" is no option of "tools". Did you mean "group"?'],
  [region('count mugs'), '"mugs" is no thing to count'],
  [`See ${region('tools')}`, 'The region "tools" holds a block'],
])('refuses %j, and writes nothing', async ([page, message]) => {
  const root = createPottery({ 'README.md': COUNT, 'b.md': page });
  await expect(generate(root)).rejects.toThrow(`b.md:1: ${message}`);
  expect(read(root)).toBe(COUNT);
  expect((await check({ root })).findings[1]).toMatchObject({
    file: 'b.md',
    message: expect.stringContaining(message),
  });
});

test('a region documents its tools, and after a rename it is the one finding on its text', async () => {
  const root = createPottery(
    { 'README.md': `${region('tools')}\n\`builtin.mug\` makes a mug.\n` },
    { reference: undefined },
  );
  await generate(root);
  expect(await findingsIn(root)).toEqual([]);
  writeFiles(root, { 'catalog.json': editedCatalog((_, pack) => (pack('shelf.list').name = 'shelf.show')) });
  const inReadme = (await check({ root })).findings.filter(({ file }) => file === 'README.md');
  expect(inReadme.map(({ message }) => message)).toEqual([
    'The region "tools" lacks "shelf.show", and still has "shelf.list". Run "packdocs generate".',
  ]);
});

test("a field's limits do not run into its description", async () => {
  const properties = { heat: { description: 'In degrees', minimum: 1 }, mode: { description: 'How to fire' } };
  const catalog = editedCatalog((_, pack) => (pack('kiln.fire').input = { type: 'object', properties }));
  expect(await filled(region('inputs kiln.fire'), { 'catalog.json': catalog })).toMatch(
    /\| In degrees\. Minimum: `1`\. \|\n.*\| How to fire +\|/,
  );
});
