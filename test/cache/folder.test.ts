import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FolderStore } from '../../src/cache/folder-store.js';
import { withProgress } from '../../src/cli/progress.js';
import { KILN, pyServer, reference } from '../check/studio.js';
import { createProject, packdocs } from '../support/project.js';

const project = (count = 9) =>
  createProject({ 'server.py': pyServer(KILN), 'README.md': `It has ${count} tools.\n\n${reference(KILN)}` });
const checkWith = (home, root, ...flags) => packdocs(root, ['check', ...flags], { XDG_CACHE_HOME: home });
const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));
const stored = (text) => ({ seen: new Map(), entries: new Map([['page', { stamp: '', value: text }]]) });

test('the cache is under XDG_CACHE_HOME, and a damaged or unwritable one changes nothing', async () => {
  const [home, root] = [createProject(), project()];
  const cold = await checkWith(home, root, '--no-cache');
  expect([cold.code, readdirSync(home)]).toEqual([1, []]);
  expect(await checkWith(home, root)).toEqual(cold);
  expect(readdirSync(root)).toEqual(['README.md', 'server.py']);

  const files = filesIn(join(home, 'packdocs'));
  expect(files.some((file) => readFileSync(file, 'latin1').includes('not 9'))).toBe(true);
  const damages = [(text) => text.replace('not 9', 'not 8'), (text) => text.slice(0, text.length >> 1)];
  for (const damage of damages) {
    for (const file of files) writeFileSync(file, damage(readFileSync(file, 'latin1')), 'latin1');
    expect(await checkWith(home, root)).toEqual(cold);
  }
  expect(await checkWith(files[0], root)).toEqual(cold);
});

test('a cache folder in the project is not used', async () => {
  const root = project();
  expect((await checkWith(join(root, '.cache'), root)).code).toBe(1);
  expect(existsSync(join(root, '.cache'))).toBe(false);
});

test('projects that share a cache at one time each get their own result', async () => {
  const [home, roots] = [createProject(), [project(7), project(8)]];
  const runs = await Promise.all([...roots, ...roots].map((root) => checkWith(home, root)));
  expect(runs.map(({ stdout }) => /not (\d)/.exec(stdout)[1])).toEqual(['7', '8', '7', '8']);
});

test("one build does not read another's results", () => {
  const folder = createProject();
  new FolderStore(folder, 'old').set('key', stored('a'));
  expect(['old', 'new'].map((build) => new FolderStore(folder, build).get('key'))).toEqual([stored('a'), undefined]);
});

test.each([
  { cacheBytes: 3500, cacheFiles: 100 },
  { cacheBytes: 1e6, cacheFiles: 3 },
])('past %o the oldest files go, and only our own', (limits) => {
  const folder = createProject({ 'notes.txt': 'x'.repeat(5000) });
  const store = new FolderStore(folder, 'build', limits);
  for (const key of 'abcde') {
    for (const file of filesIn(folder)) utimesSync(file, 0, statSync(file).mtimeMs / 1000 - 60);
    store.set(key, stored(key.repeat(1000)));
  }
  expect([...'abcde'].filter((key) => store.get(key))).toEqual(['c', 'd', 'e']);
  expect(readdirSync(folder)).toContain('notes.txt');
});

test('a terminal shows the step of a long run, and is cleared after it', async () => {
  const shown = async (isTTY, quietMs) => {
    const written = [];
    const terminal = { isTTY, write: (text) => written.push(text) };
    await withProgress(async ({ onStep }) => onStep('Reading page 2 of 9'), terminal, quietMs);
    return written;
  };
  expect(await shown(true, 0)).toEqual(['\r\x1b[KReading page 2 of 9…', '\r\x1b[K']);
  expect([await shown(true, 1e9), await shown(false, 0)]).toEqual([[], []]);
});
