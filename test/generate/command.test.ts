import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { createPottery, editedCatalog, findingsIn } from '../support/pottery.js';
import { packdocs, writeFiles } from '../support/project.js';

const read = (root, file) => readFileSync(join(root, file), 'utf8');
const PAGE =
  'It has <!-- packdocs:count tools -->3<!-- /packdocs --> tools.\n\n<!-- packdocs:tools -->\n<!-- /packdocs -->\n';

test('--check exits 1 and writes nothing, and fix writes what generate would', async () => {
  const [root, twin] = [createPottery({ 'a.md': PAGE }), createPottery({ 'a.md': PAGE })];
  expect(await packdocs(root, ['generate', '--check'])).toMatchObject({ code: 1, stdout: 'a.md is out of date.\n' });
  expect(read(root, 'a.md')).toBe(PAGE);
  expect(await packdocs(root, ['generate'])).toMatchObject({ code: 0, stdout: 'Wrote a.md.\n' });
  expect((await packdocs(root, ['generate', '--check'])).code).toBe(0);
  expect((await packdocs(twin, ['fix'])).code).toBe(0);
  expect(read(twin, 'a.md')).toBe(read(root, 'a.md'));
});

test('--out writes a page for each pack, the check holds them, and only its own pages are removed', async () => {
  const root = createPottery({ 'a.md': 'Welcome.', 'ref/mine.md': 'Mine.' });
  await packdocs(root, ['generate', '--out', 'ref']);
  expect(read(root, 'ref/index.md')).toContain('[`kiln.fire`](./kiln.fire.md)');
  const page = read(root, 'ref/shelf.list.md');
  expect(await format(page, { parser: 'markdown' })).toBe(page);
  expect(await findingsIn(root)).toEqual([]);

  writeFiles(root, { 'catalog.json': editedCatalog(({ packs }) => packs.pop()) });
  expect(await findingsIn(root)).toEqual(['ref/index.md:1 stale-region ---', 'ref/shelf.list.md:1 stale-region ---']);
  writeFiles(root, { 'ref/copy.md': page });
  expect((await packdocs(root, ['generate', '--out', 'ref'])).stdout).toBe(
    'Removed ref/shelf.list.md.\nWrote ref/index.md.\n',
  );
  expect(readdirSync(join(root, 'ref')).join(' ')).toBe(
    'clay.mix.md copy.md glaze.apply.md index.md kiln.cool.md kiln.fire.md mine.md',
  );
});

test('--out does not overwrite a page of the project', async () => {
  const root = createPottery({ 'a.md': PAGE, 'ref/index.md': 'Mine.' });
  expect(await packdocs(root, ['generate', '--out', 'ref'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('ref/index.md'),
  });
  expect([readdirSync(join(root, 'ref')), read(root, 'a.md')]).toEqual([['index.md'], PAGE]);
});

test("--out gives any name a file of its own inside the folder, in Starlight's form where that is the site", async () => {
  const names = ['../up', 'Index', 'a.b', 'A-B', '窑'];
  const root = createPottery({
    'a.md': 'Welcome.',
    'catalog.json': editedCatalog(({ packs }) => packs.forEach((pack, index) => (pack.name = names[index]))),
  });
  await packdocs(root, ['generate', '--out', 'src/content/docs/ref']);
  expect(readdirSync(join(root, 'src/content/docs/ref')).join(' ')).toBe(
    'a-b-2.md a-b.md index-2.md index.md tool.md up.md',
  );
  expect(read(root, 'src/content/docs/ref/index.md')).toMatch(/---\n\n\| Pack.*\(\.\/up\/\)/s);
});
