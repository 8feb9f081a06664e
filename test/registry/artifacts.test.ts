import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/base/limits.js';
import { createProject } from '../support/project.js';
import { inProcess } from './support.js';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

describe('the artifact store', () => {
  it('gives back what was put, also to the next server', async () => {
    const { call, root } = await inProcess();
    const put = await call('artifact.put', { content: 'Crème 窯', filename: 'my plan.md', namespace: 'notes' });
    expect(put).toEqual({
      artifact_key: expect.stringMatching(/^notes\/[0-9a-f]+-my plan\.md$/),
      filename: 'my plan.md',
      namespace: 'notes',
      size: 10,
      content_type: 'text/markdown',
    });
    const next = await inProcess({}, { root });
    expect(await next.call('artifact.get', { artifact_key: put.artifact_key })).toEqual({
      ...put,
      content: 'Crème 窯',
      encoding: 'utf-8',
      sha256: sha256('Crème 窯'),
    });
  });

  it('keeps bytes that are not text, and refuses what is not base64', async () => {
    const { call, failure } = await inProcess();
    const { artifact_key } = await call('artifact.put', {
      content: '/wD+\nAQ==',
      encoding: 'base64',
      content_type: 'a/b',
    });
    expect(await call('artifact.get', { artifact_key })).toMatchObject({
      content: '/wD+AQ==',
      encoding: 'base64',
      size: 4,
      content_type: 'a/b',
    });
    for (const content of ['not base64!', 'AAAAA', 'AA==AA==']) {
      expect((await failure('artifact.put', { content, encoding: 'base64' })).code).toBe('invalid_input');
    }
  });

  it('lists newest first, by namespace and name, and writes nothing to do so', async () => {
    const { call, data } = await inProcess();
    expect(await call('artifact.list')).toEqual({ artifacts: [], count: 0, truncated: false });
    expect(existsSync(data)).toBe(false);
    for (const [namespace, filename] of [
      ['a', 'Mug.md'],
      ['b', 'mug.txt'],
      ['a', 'bowl.md'],
    ]) {
      await call('artifact.put', { content: '', namespace, filename });
    }
    const names = async (filter) => (await call('artifact.list', filter)).artifacts.map(({ filename }) => filename);
    expect(await names({})).toEqual(['bowl.md', 'mug.txt', 'Mug.md']);
    expect(await names({ namespace: 'a', filename: 'MUG' })).toEqual(['Mug.md']);
    expect(await names({ namespace: '..' })).toEqual([]);
    expect(await call('artifact.list', { limit: 2 })).toMatchObject({ count: 2, truncated: true });
  });

  it('takes an artifact at the size limit and none above it', async () => {
    const { call, failure } = await inProcess();
    expect((await call('artifact.put', { content: 'x'.repeat(LIMITS.artifactBytes) })).size).toBe(LIMITS.artifactBytes);
    expect(await failure('artifact.put', { content: 'x'.repeat(LIMITS.artifactBytes + 1) })).toEqual({
      code: 'invalid_input',
      message: expect.stringContaining('over the limit of'),
    });
  });

  it.each(['..', '../x', '/x', 'a/b', 'a\\b', 'a\0b', 'a\nb', ' ', 'x'.repeat(201)])(
    'refuses the name %j',
    async (name) => {
      const { failure, root } = await inProcess();
      for (const field of ['filename', 'namespace']) {
        expect((await failure('artifact.put', { content: 'x', [field]: name })).code).toBe('invalid_input');
      }
      expect(readdirSync(root)).toEqual([]);
    },
  );

  it('follows no key or link out of the store', async () => {
    const { call, failure, data, root } = await inProcess({ 'private.txt': 'private' });
    const { artifact_key } = await call('artifact.put', { content: 'x' });
    rmSync(join(data, 'artifacts', artifact_key));
    symlinkSync(join(root, 'private.txt'), join(data, 'artifacts', artifact_key));
    for (const key of [artifact_key, '../../private.txt', join(root, 'private.txt')]) {
      expect((await failure('artifact.get', { artifact_key: key })).code).toBe('invalid_input');
    }
    const outside = createProject();
    symlinkSync(outside, join(data, 'artifacts/linked'));
    expect((await failure('artifact.put', { content: 'x', namespace: 'linked' })).code).toBe('invalid_input');
    expect(readdirSync(outside)).toEqual([]);
    expect((await call('artifact.list')).artifacts).toEqual([]);
  });

  it('names each wrong field', async () => {
    const { failure } = await inProcess();
    expect(await failure('artifact.put', { file_name: 'a', namespace: 3 })).toEqual({
      code: 'invalid_input',
      message:
        '"content" is required. "namespace": expected string, received number. ' +
        'artifact.put has no input "file_name". Did you mean "filename"?',
    });
  });
});

describe('artifact.verify_manifest', () => {
  it('counts one of six, dropping blanks and duplicates', async () => {
    const { call } = await inProcess();
    const empty = await call('artifact.put', { content: '' });
    const invented = ['a/1-x.md', '../../etc', 'nul\0', 'default', 'x'.repeat(5000)];
    const expected = [empty, ` ${empty.artifact_key} `, '', { artifact_key: ' ' }, ...invented, invented[0]];
    expect(await call('artifact.verify_manifest', { expected })).toEqual({
      verified: [empty],
      missing: invented.map((artifact_key) => ({ artifact_key, reason: expect.any(String) })),
      all_present: false,
      summary: '1 of 6 claimed artifacts verified; 5 missing',
    });
  });

  it('holds size and digest to the bytes on disk, even behind a bare duplicate', async () => {
    const { call, data } = await inProcess();
    const { artifact_key } = await call('artifact.put', { content: 'clay' });
    const reasons = async (...expected) =>
      (await call('artifact.verify_manifest', { expected })).missing.map(({ reason }) => reason);
    const claim = { artifact_key, size: 4, sha256: sha256('clay').toUpperCase() };
    expect(await reasons(claim)).toEqual([]);
    expect(await reasons(artifact_key, { artifact_key, size: 0 })).toEqual(['Its size is 4 bytes, not 0.']);
    writeFileSync(join(data, 'artifacts', artifact_key), 'slip');
    expect(await reasons(claim)).toEqual([expect.stringContaining(`Its sha256 is ${sha256('slip')}`)]);
    rmSync(join(data, 'artifacts', artifact_key));
    mkdirSync(join(data, 'artifacts', artifact_key));
    expect(await reasons(claim)).toEqual([expect.stringContaining('not found')]);
  });

  it.each([[undefined], [[]], [['', { artifact_key: ' ' }]], ['a/b'], [[3]], [[{ key: 'a/b' }]], [null]])(
    'refuses %j as a claim',
    async (expected) => {
      const { failure } = await inProcess();
      expect((await failure('artifact.verify_manifest', { expected })).code).toBe('invalid_input');
    },
  );

  it('fails, rather than accuse, where there can be no store', async () => {
    const { failure } = await inProcess({ '.packdocs': 'a file' });
    expect((await failure('artifact.verify_manifest', { expected: ['a/b'] })).code).toBe('artifact_failed');
    expect((await failure('artifact.put', { content: 'x' })).code).toBe('artifact_failed');
  });
});
