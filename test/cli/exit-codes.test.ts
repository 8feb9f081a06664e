import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createPottery } from '../support/pottery.js';
import { BIN, createProject, packdocs, run } from '../support/project.js';

const CONFIG = 'packdocs.config.yaml';
const README = { 'README.md': 'Hello.' };

test.each([
  ['no config and no registry', README, [], 'Found no config and no source that registers a tool'],
  ['a config file that is absent', README, ['--config', 'gone.yaml'], 'The config file gone.yaml does not exist.'],
  ['a root that is absent', README, ['--root', 'gone'], 'The root gone is not a folder.'],
  ['an unknown key', { [CONFIG]: 'sorce: a.go' }, [], `${CONFIG}:1: Unknown key "sorce". Did you mean "source"?`],
  ['a config with no registry', { ...README, [CONFIG]: 'docs: README.md' }, [], 'names no registry'],
  ['docs that match nothing', { [CONFIG]: 'source: a.go\ndocs: manual/*.md' }, [], 'No docs match manual/*.md'],
  ['source that matches nothing', { ...README, [CONFIG]: 'source: a.go' }, [], 'No source file matches a.go'],
  ['an empty catalog', { ...README, [CONFIG]: 'source: a.go', 'a.go': 'package main' }, [], 'The catalog is empty'],
  [
    'a named file that is absent',
    { ...README, [CONFIG]: 'source: a.go' },
    ['gone.md'],
    'The file gone.md does not exist.',
  ],
  ['an unknown format', README, ['--format', 'xml'], 'Allowed choices are text, json, sarif, github'],
])('%s exits 2 with one line and no result', async (_, files, args, message) => {
  const { code, stdout, stderr } = await packdocs(createProject(files), ['check', ...args]);
  expect({ code, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
    code: 2,
    stdout: '',
    lines: [expect.stringContaining(message)],
  });
});

test('errors exit 1; warnings exit 0 unless there are more than --max-warnings', async () => {
  const files = { 'a.md': 'It ships 20 packs.' };
  const lenient = createPottery(files, { rules: { 'stale-count': 'warning' } });
  const runs = [[createPottery(files)], [lenient], [lenient, '--max-warnings', '1'], [lenient, '--max-warnings', '0']];
  const results = await Promise.all(runs.map(([root, ...flags]) => packdocs(root, ['check', ...flags])));
  expect(results.map(({ code }) => code)).toEqual([1, 0, 0, 1]);
});

test('from a subfolder, finds the config above and takes paths as the shell does', async () => {
  const root = createPottery(
    { 'docs/a.md': 'It ships 20 packs.', 'b.md': 'It ships 21 packs.' },
    { reference: undefined },
  );
  mkdirSync(join(root, '.git'));
  const { stdout } = await packdocs(join(root, 'docs'), ['check', 'a.md', '--format', 'json']);
  expect(JSON.parse(stdout)).toMatchObject({
    version: 1,
    findings: [
      {
        rule: 'stale-count',
        severity: 'error',
        file: 'docs/a.md',
        line: 1,
        column: 10,
        endLine: 1,
        endColumn: 12,
        token: '20',
      },
    ],
    summary: { verified: 0, drifted: 1, unchecked: 0 },
  });
});

test('a closed pipe is no crash', async () => {
  const cwd = createPottery({ 'a.md': 'It ships 20 packs.' });
  const { stderr } = await run('sh', ['-c', '"$0" "$1" fix --dry-run | true', process.execPath, BIN], { cwd });
  expect(stderr).toBe('Would fix 1 finding in 1 file.\n');
});

test('a job summary that cannot be written costs neither the annotations nor the exit code', async () => {
  const root = createPottery({ 'a.md': 'It ships 20 packs.' });
  const result = await packdocs(root, ['check', '--format', 'github'], { GITHUB_STEP_SUMMARY: join(root, 'gone/a') });
  expect(result).toEqual({
    code: 1,
    stdout: expect.stringContaining('::error file=a.md'),
    stderr: expect.stringContaining('The job summary cannot be written'),
  });
});
