import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../src/index.js';
import { createPottery, findingsIn, lines } from '../support/pottery.js';
import { createProject } from '../support/project.js';

const STALE = 'It ships 20 packs.';

test('a file is named from the root, also where the root is given through a link', async () => {
  const root = createPottery({ 'a.md': STALE });
  const link = join(createProject(), 'link');
  symlinkSync(root, link);
  expect(await findingsIn(link, { files: [join(root, 'a.md')] })).toEqual(['a.md:1 stale-count 20']);
});

test('a glob that no shell expanded names its matches', async () => {
  const root = createPottery({ 'docs/a.md': STALE, 'b.md': STALE });
  expect(await findingsIn(root, { files: ['docs/*.md'] })).toEqual(['docs/a.md:1 stale-count 20']);
});

test("the registry's source is not read as a doc when it is among the files", async () => {
  const root = createProject({
    'packdocs.config.yaml': 'source: src',
    'README.md': 'It has 2 tools.',
    'src/server.ts': "server.registerTool('kiln_fire', { description: 'Fires.', inputSchema: {} }, fire);",
  });
  expect(await findingsIn(root, { files: ['src/server.ts', 'README.md'] })).toEqual(['README.md:1 stale-count 2']);
  await expect(check({ root, files: ['src/server.ts'] })).rejects.toThrow("src/server.ts is the registry's source");
});

test('the pages under reference are read, unless docs excludes them', async () => {
  const files = { 'README.md': 'Hello.', 'api/a.md': STALE, 'api/draft.md': STALE };
  const config = { docs: ['README.md', '!**/draft.md'], reference: 'api', rules: { undocumented: 'off' } };
  expect(await findingsIn(createPottery(files, config))).toEqual(['api/a.md:1 stale-count 20']);
});

test('a draft outside the cookbook is checked as a recipe, and a doc with steps is not', async () => {
  const text = lines('---', 'title: Fire', 'steps: 3', '---');
  const root = createPottery({ 'draft.md': text, 'docs/tour.md': text }, { docs: 'docs' });
  expect(await findingsIn(root, { files: ['draft.md', 'docs/tour.md'] })).toEqual(['draft.md:3 invalid-recipe 3']);
});

test('a live check with no server says that it ran nothing', async () => {
  const said = [];
  const root = createPottery({ 'cookbook/a.md': lines('---', 'title: Fire', 'steps: 3', '---') });
  await check({ root, live: true, onProgress: (line) => said.push(line) });
  expect(said).toEqual(['No "server" is configured, so recipes are checked against schemas only.']);
});
