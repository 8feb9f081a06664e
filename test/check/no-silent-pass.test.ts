import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { diff } from '../../src/check/diff.js';
import { updateBaseline } from '../../src/check/update-baseline.js';
import { check, loadCatalog } from '../../src/index.js';
import { commitAll, createProject, writeFiles } from '../support/project.js';
import { KILN, pyServer, reference, STUDIO, told } from './studio.js';

// The superuser can read any folder, so the refusal is made here.
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const readdirSync = (path, options) => {
    if (/locked\/?$/.test(path)) throw Object.assign(new Error('permission denied'), { code: 'EACCES' });
    return fs.readdirSync(path, options);
  };
  return { ...fs, readdirSync };
});

const PROJECT = { 'src/server.py': pyServer(KILN), 'README.md': reference(KILN) };
const configured = (config, files) => createProject({ ...PROJECT, 'packdocs.config.yaml': config, ...files });
const git = (folder, ...args) =>
  execFileSync('git', ['-C', folder, '-c', 'protocol.file.allow=always', ...args], { stdio: 'pipe' });
const changesSince = async (base, root) =>
  (await diff(base, { root })).changes.map(({ server, kind, subject, findings }) =>
    [server, kind, subject, findings.length].join(' ').trim(),
  );

test('an entry that matches nothing is named, though another matches', async () => {
  const root = configured('source:\n  - src\n  - lib/*.py\ndocs:\n  - README.md\n  - guide.md\n');
  expect(told(await check({ root }))).toEqual([
    'all packdocs.config.yaml:3 unreadable-file lib/*.py',
    'all packdocs.config.yaml:6 unreadable-file guide.md',
  ]);
  const said = [];
  await loadCatalog({ root, onProgress: (line) => said.push(line) });
  expect(said).toEqual([expect.stringContaining('lib/*.py matches no file')]);
});

test.each(['docs (en)/a.md', 'docs (en)', 'docs (en)/*.md', 'docs/[id].md'])(
  '%s is a path, not a pattern',
  async (entry) => {
    const page = entry.includes('[') ? entry : 'docs (en)/a.md';
    const root = configured(`source: src\ndocs: [README.md, '${entry}']`, {
      [page]: 'It has 7 tools.\n',
      'docs/i.md': 'It has 8 tools.\n',
    });
    expect(told(await check({ root }))).toEqual([`all ${page}:1 stale-count 7`]);
  },
);

test('a link that leads nowhere and a folder that cannot be read are named, where they would have been read', async () => {
  const files = { 'docs/locked/a.md': '', 'src/locked/a.py': '', 'docs/old/locked/a.md': '' };
  const root = configured("source: src/**/*.py\ndocs: [README.md, 'docs/**/*.md', '!docs/old']", files);
  for (const link of ['docs/page.md', 'docs/folder', 'docs/logo.png']) symlinkSync('absent', join(root, link));
  expect((await check({ root })).findings.map(({ file, message }) => `${file} ${message.split('.')[0]}`)).toEqual([
    'docs/folder This link leads nowhere',
    'docs/locked This folder cannot be read (EACCES)',
    'docs/page.md This link leads nowhere',
    'src/locked This folder cannot be read (EACCES)',
  ]);
});

test('with no config, a page that is a link to nowhere is named', async () => {
  const root = createProject(PROJECT);
  symlinkSync('absent.md', join(root, 'AGENTS.md'));
  expect(told(await check({ root }))).toEqual(['all AGENTS.md:1 unreadable-file']);
});

test('pruning keeps the entries of a page that cannot be read', async () => {
  const root = configured('source: src', { 'docs/a.md': 'It has 7 tools.\n' });
  await updateBaseline({ root });
  writeFiles(root, { 'docs/a.md': '---\ntitle: [\n---\nIt has 7 tools.\n' });
  expect((await check({ root })).staleBaseline).toEqual([]);
  expect(await updateBaseline({ root, prune: true })).toEqual({ total: 1, added: 0, dropped: 0 });
});

describe('diff', () => {
  const { kiln_fire: _, ...fewer } = KILN;

  test("compares each of several servers with its own past, and so does check's since", async () => {
    const root = createProject(STUDIO);
    commitAll(root);
    writeFiles(root, { 'then.json': await loadCatalog({ root }), 'servers/kiln/server.py': pyServer(fewer) });
    for (const base of ['HEAD', 'then.json']) {
      expect(await changesSince(base, root)).toEqual(['kiln removed kiln_fire 1']);
      expect((await check({ root, since: base })).since.changes).toMatchObject([
        { server: 'kiln', subject: 'kiln_fire' },
      ]);
    }
  });

  test('reads a submodule at the commit that was pinned', async () => {
    const inner = createProject({ 'server.py': pyServer(KILN) });
    commitAll(inner);
    const root = createProject({ 'README.md': reference(KILN), 'packdocs.config.yaml': 'source: src' });
    git(root, 'init', '--quiet');
    git(root, 'submodule', 'add', inner, 'src');
    commitAll(root);
    expect(await changesSince('HEAD', root)).toEqual([]);
    writeFiles(root, { 'src/server.py': pyServer(fewer) });
    expect(await changesSince('HEAD', root)).toEqual(['removed kiln_fire 1']);
  });

  describe('in a clone that lacks the past', () => {
    const cloneWith = (option) => {
      const origin = configured('source: src');
      commitAll(origin);
      writeFiles(origin, { 'src/server.py': pyServer(fewer) });
      commitAll(origin);
      git(origin, 'config', 'uploadpack.allowFilter', 'true');
      const root = createProject();
      git(root, 'clone', option, pathToFileURL(origin).href, '.');
      return root;
    };

    test.each(['--depth=1', '--filter=blob:none', '--filter=tree:0'])(
      '%s says what to fetch, and then works',
      async (option) => {
        const root = cloneWith(option);
        const { message } = await diff('HEAD~1', { root }).catch((error) => error);
        git(root, 'fetch', .../ fetch (--[^"]+)/.exec(message)[1].split(' '));
        expect(await changesSince('HEAD~1', root)).toEqual(['removed kiln_fire 1']);
      },
    );
  });
});

test('docs past the limit for all pages are refused before any is read', async () => {
  const pages = Array.from({ length: 17 }, (_, index) => [`docs/${index}.md`, Buffer.alloc(2 ** 21)]);
  const root = configured('source: src', Object.fromEntries(pages));
  await expect(check({ root })).rejects.toThrow('The 18 pages hold 34 MiB, over the limit of 32 MiB.');
  expect((await check({ root, files: ['README.md'] })).findings).toEqual([]);
});
