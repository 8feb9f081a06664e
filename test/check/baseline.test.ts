import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { updateBaseline } from '../../src/check/update-baseline.js';
import { check } from '../../src/index.js';
import { createPottery, editedCatalog, findingsIn, lines } from '../support/pottery.js';
import { packdocs, writeFiles } from '../support/project.js';

const [COUNT, NAME] = ['It ships 20 packs.\n', 'Call `kiln.fyre`.\n'];
const saved = () => JSON.parse(readFileSync(join(root, 'packdocs-baseline.json'), 'utf8'));
let root;

beforeEach(async () => {
  root = createPottery({ 'a.md': lines(NAME, COUNT, COUNT) });
  await updateBaseline({ root });
});

test('records findings sorted, with their counts and without lines', () => {
  expect(saved()).toMatchObject({
    version: 1,
    entries: [
      { file: 'a.md', rule: 'stale-count', subject: 'packs', token: '20', truth: '5', count: 2 },
      { file: 'a.md', rule: 'unknown-name', token: 'kiln.fyre', count: 1 },
    ],
  });
  expect(Object.keys(saved().entries[0])).toEqual(['file', 'rule', 'subject', 'token', 'truth', 'count']);
});

test('accepted findings are counted and not listed, wherever their text moves', async () => {
  writeFiles(root, { 'a.md': lines('# Pottery\n', COUNT, NAME, COUNT) });
  expect(await check({ root })).toMatchObject({
    findings: [],
    staleBaseline: [],
    summary: { errors: 0, baselined: 3 },
  });
});

test('another wrong name fails, and so does a second copy of an old one', async () => {
  writeFiles(root, { 'a.md': lines('Call `kiln.fira`.\n', COUNT, COUNT) });
  expect(await findingsIn(root)).toEqual(['a.md:1 unknown-name kiln.fira']);
  writeFiles(root, { 'a.md': lines(NAME, NAME, COUNT, COUNT) });
  expect(await findingsIn(root)).toEqual(['a.md:3 unknown-name kiln.fyre']);
});

test('a count fails again when the truth moves', async () => {
  writeFiles(root, { 'catalog.json': editedCatalog((catalog) => catalog.packs.pop()) });
  expect(await findingsIn(root)).toEqual(['a.md:3 stale-count 20', 'a.md:5 stale-count 20']);
});

test('spare entries are reported, and --prune drops them without accepting anything new', async () => {
  writeFiles(root, { 'a.md': COUNT, 'b.md': NAME });
  expect((await packdocs(root, ['check'])).stdout).toContain('2 baseline entries no longer match');
  expect(await packdocs(root, ['baseline', '--prune'])).toMatchObject({
    code: 0,
    stdout: 'packdocs-baseline.json now accepts 1 finding: 0 added, 2 dropped.\n',
  });
  expect(saved().entries).toMatchObject([{ rule: 'stale-count', count: 1 }]);
  expect(await findingsIn(root)).toEqual(['b.md:1 unknown-name kiln.fyre']);
});

test('entries that a run did not look for are neither reported nor dropped', async () => {
  const live = { file: 'cookbook/mug.md', rule: 'recipe-failed', subject: '', token: '', truth: '', count: 1 };
  writeFiles(root, { 'b.md': 'Hello.', 'packdocs-baseline.json': { version: 1, entries: [...saved().entries, live] } });
  expect((await check({ root, files: ['b.md'] })).staleBaseline).toEqual([]);
  await updateBaseline({ root });
  expect(saved().entries).toContainEqual(live);
});

test.each([
  ['<<<<<<< ours', 'This holds a merge conflict'],
  ['{ "version": 2 }', 'This baseline is of version 2, which needs a newer packdocs.'],
  ['{ "version": 1, "entries": [{}] }', 'The baseline is malformed at entries[0].file'],
])('the baseline %s is refused and kept', async (text, message) => {
  writeFiles(root, { 'packdocs-baseline.json': text });
  await expect(check({ root })).rejects.toThrow(`packdocs-baseline.json: ${message}`);
  await expect(updateBaseline({ root })).rejects.toThrow(message);
  expect(readFileSync(join(root, 'packdocs-baseline.json'), 'utf8')).toBe(text);
});
