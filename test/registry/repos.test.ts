import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { commitAll, createProject, writeFiles } from '../support/project.js';
import { inProcess, stalledPipeline } from './support.js';

const git = (cwd, ...args) => execFileSync('git', args, { cwd, stdio: 'pipe' });

async function projectWithRepository() {
  const project = await inProcess({ 'kiln/a/deep.txt': 'deep', 'kiln/cone.txt': 'six', 'private.txt': 'private' });
  const origin = join(project.root, 'kiln');
  symlinkSync(join(project.root, 'private.txt'), join(origin, 'link'));
  return { ...project, origin, commit: commitAll(origin) };
}

describe('repo.fetch', () => {
  it('clones HEAD, a tag or a commit, by path or file address', async () => {
    const { call, origin, commit } = await projectWithRepository();
    git(origin, 'tag', 'v1');
    writeFiles(origin, { 'cone.txt': 'ten' });
    const head = commitAll(origin);
    const clone = await call('repo.fetch', { url: 'kiln' });
    expect(clone).toMatchObject({ commit: head, files: ['cone.txt', 'link', 'a/deep.txt'], file_count: 3 });
    expect((await call('repo.fetch', { url: pathToFileURL(origin).href, ref: 'v1' })).commit).toBe(commit);
    const { session_id } = await call('repo.fetch', { url: origin, ref: commit });
    expect(await call('fs.read', { _session_id: session_id, path: 'cone.txt' })).toEqual({
      path: 'cone.txt',
      content: 'six',
      encoding: 'utf-8',
      size: 3,
    });
  });

  it('clones a root that is a detached worktree of a shallow clone', async () => {
    const { origin, commit } = await projectWithRepository();
    const folder = createProject();
    git(folder, 'clone', '--depth=1', pathToFileURL(origin).href, 'shallow');
    git(join(folder, 'shallow'), 'worktree', 'add', '--detach', '../tree');
    const { call } = await inProcess({}, { root: join(folder, 'tree') });
    expect((await call('repo.fetch', { url: '.' })).commit).toBe(commit);
  });

  it('takes a root that is no repository only when asked, without ignored files or its own data', async () => {
    const { call, failure, root } = await inProcess({
      '.gitignore': '.env',
      '.env': 'x',
      'pot.txt': 'x',
      '.packdocs-notes/a': 'x',
    });
    expect((await failure('repo.fetch', { url: '.' })).code).toBe('repo_failed');
    expect((await failure('repo.fetch', { url: '.packdocs-notes', allow_plain_root: true })).code).toBe('repo_failed');
    const first = await call('repo.fetch', { url: '.', allow_plain_root: true });
    expect(first.files).toEqual(['.gitignore', 'pot.txt', '.packdocs-notes/a']);
    expect((await call('repo.fetch', { url: '.', allow_plain_root: true })).commit).toBe(first.commit);
    writeFiles(root, { '.gitignore': '.env\n.packdocs/\n' });
    expect((await call('repo.fetch', { url: '.', allow_plain_root: true })).files).toEqual(first.files);
  });

  it('leaves no session behind when it fails', async () => {
    const { failure, data } = await projectWithRepository();
    expect(await failure('repo.fetch', { url: 'kiln', ref: 'absent' })).toEqual({
      code: 'repo_failed',
      message: expect.stringContaining('absent'),
    });
    expect((await failure('repo.fetch', { url: 'absent' })).code).toBe('not_found');
    expect(readdirSync(join(data, 'sessions'))).toEqual([]);
  });

  it('clones nothing from outside the root, by path, link or .git file', async () => {
    const outside = createProject({ 'private.txt': 'private' });
    commitAll(outside);
    const { failure, root } = await inProcess({ 'pointer/.git': `gitdir: ${outside}/.git\n`, 'inner/x': '' });
    symlinkSync(outside, join(root, 'link'));
    symlinkSync(join(outside, '.git'), join(root, 'inner/.git'));
    for (const url of [outside, pathToFileURL(outside).href, '..', 'link', 'pointer', 'inner']) {
      expect(await failure('repo.fetch', { url })).toEqual({
        code: 'invalid_input',
        message: expect.stringContaining('outside the root'),
      });
    }
  });

  it('hands git no option, command or password', async () => {
    const { failure } = await projectWithRepository();
    const requests = [
      ...[
        '--upload-pack=true',
        'ext::true',
        'fd::0',
        'helper://kiln',
        'ssh://-oProxyCommand=true/x',
        'git@-oX:y',
        'a\nb',
      ].map((url) => ({ url })),
      { url: 'https://user:password@127.0.0.1/kiln.git' },
      ...['--upload-pack=true', 'main:refs/heads/x', '+main'].map((ref) => ({ url: 'kiln', ref })),
    ];
    for (const request of requests) expect((await failure('repo.fetch', request)).code).toBe('invalid_input');
  });

  it('refuses a remote when offline', async () => {
    const { failure } = await inProcess({}, { offline: true });
    const { definition } = await stalledPipeline();
    expect((await failure('repo.fetch', definition.steps[1].input)).message).toContain('--offline');
  });
});

describe('fs.read', () => {
  it('reads inside its session only', async () => {
    const { call, failure, root } = await projectWithRepository();
    const [own, other] = await Promise.all([1, 2].map(() => call('repo.fetch', { url: 'kiln' })));
    const code = async (path, _session_id = own.session_id) => (await failure('fs.read', { path, _session_id })).code;
    for (const path of [
      'link',
      'a',
      '../../../private.txt',
      join(root, 'private.txt'),
      `../${other.session_id}/cone.txt`,
    ]) {
      expect(await code(path)).toBe('invalid_input');
    }
    expect(await code('absent.txt')).toBe('not_found');
    expect(await code('private.txt', '../..')).toBe('not_found');
  });
});

describe('repo.verify_clone', () => {
  it('holds a clone to its commit and its files', async () => {
    const { call, commit, data, root, origin } = await projectWithRepository();
    const clone = await call('repo.fetch', { url: 'kiln' });
    const { session_id } = clone;
    const reasons = async (...expected) =>
      (await call('repo.verify_clone', { expected })).missing.map(({ reason }) => reason);
    expect(
      await call('repo.verify_clone', { expected: [clone, session_id, { session_id, commit: commit.slice(0, 7) }] }),
    ).toEqual({
      verified: [{ session_id, commit }],
      missing: [],
      all_present: true,
      summary: '1 of 1 claimed clones verified; 0 missing',
    });
    for (const wrong of ['0'.repeat(40), commit[0], '']) {
      expect(await reasons({ session_id, commit: wrong })).toEqual([expect.stringContaining(`is at commit ${commit}`)]);
    }
    expect(await reasons('session_0', '..')).toHaveLength(2);
    rmSync(join(data, 'sessions', session_id, 'cone.txt'));
    expect(await reasons(clone)).toEqual(['The clone lacks 1 file, such as cone.txt.']);
    rmSync(join(data, 'sessions', session_id, '.git'), { recursive: true });
    rmSync(origin, { recursive: true });
    commitAll(root);
    expect(await reasons(session_id)).toEqual([expect.stringContaining('damaged')]);
  });
});
