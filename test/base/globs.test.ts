import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findFiles, globMatcher } from '../../src/base/globs.js';
import { createProject } from '../support/project.js';

const FILES = ['README.md', 'docs/a.md', 'docs/old/b.md'];
const root = createProject(Object.fromEntries([...FILES, 'node_modules/x/README.md'].map((file) => [file, ''])));

test.each([
  [['**/*.md'], FILES],
  [['docs'], ['docs/a.md', 'docs/old/b.md']],
  [['./docs/*.md'], ['docs/a.md']],
  [['docs/**', '!docs/old'], ['docs/a.md']],
  [[join(root, 'docs/old/*.md')], ['docs/old/b.md']],
  [[], []],
])('finding and matching agree on %j', (globs, expected) => {
  expect(findFiles(root, globs)).toEqual(expected);
  expect(FILES.filter(globMatcher(root, globs))).toEqual(expected);
});

test('a symlink loop gives each file once', () => {
  const looped = createProject({ 'docs/a.md': '' });
  symlinkSync('..', join(looped, 'docs/up'));
  symlinkSync('.', join(looped, 'docs/here'));
  symlinkSync('self.md', join(looped, 'docs/self.md'));
  expect(findFiles(looped, ['docs/**/*.md'])).toEqual(['docs/a.md']);
});
