import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../../src/config/load.js';
import { createProject } from '../support/project.js';

const loadYaml = (text) => loadConfig({ root: createProject({ 'packdocs.config.yaml': text }) });

test.each([
  ['packdocs.config.yaml', '\uFEFFsource: src/*.go\r\nhistory:\r\n'],
  ['packdocs.config.json', '{\n\t"source": ["src/*.go"]\n}'],
  ['packdocs.config.ts', 'const source: string[] = ["src/*.go"];\nexport default { source };'],
])('reads %s, and takes its folder as the root', async (file, text) => {
  const root = createProject({ [file]: text });
  const expected = { root, file, version: 1, source: ['src/*.go'], history: [] };
  expect(await loadConfig({ root })).toMatchObject(expected);
  expect(await loadConfig({ config: join(root, file) })).toMatchObject(expected);
});

test.each([
  ['source: a\nhistroy: b', ':2: Unknown key "histroy". Did you mean "history"?'],
  ['ambient:\n  input: [a]', ':2: Unknown key "ambient.input". Did you mean "inputs"?'],
  ['ambient:\n  colour: red', ':2: Unknown key "ambient.colour". The keys here: inputs, outputs.'],
  ['rules:\n  stale-counts: off', ':2: Unknown key "rules.stale-counts". Did you mean "stale-count"?'],
  ['rules:\n  stale-count: loud', ':2: "rules.stale-count" must be one of error, warning, off.'],
  ['docs: 3\nsorce: a', ':2: Unknown key "sorce". Did you mean "source"?'],
  ['source: []', ':1: "source" must not be empty.'],
  ['source: a\ndocs: [**/*.md]', ':2: YAML reads **/*.md as an alias. Put it in quotes.'],
  ['server: { command: node a.js }', ':1: "server.command" must be a list of the program and its arguments'],
  ['docs: 3', ':1: "docs" must be a string or a list of strings.'],
  ['counts:\n  adrs: []', ':2: "counts.adrs" must be a mapping.'],
  ['server: {}', ':1: "server" needs either "command" or "url".'],
  ['records: ["("]', ':1: "records" must hold valid regular expressions.'],
  ['version: 2', ':1: "version" must be 1; a higher one needs a newer packdocs.'],
  ['- a', ':1: The config must be a mapping of keys, such as "source" and "docs".'],
  ['source: a\ndocs: [a', ':2: The YAML is not valid:'],
])('explains %j', async (text, message) => {
  await expect(loadYaml(text)).rejects.toThrow(`packdocs.config.yaml${message}`);
});

test('refuses an alias bomb', async () => {
  const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`);
  await expect(loadYaml(['a0: &a0 [x]', ...levels].join('\n'))).rejects.toThrow('aliases expand past the limit of 100');
});

test.each([
  ['brackets', `docs: ${'['.repeat(10_000)}${']'.repeat(10_000)}`],
  ['list items', `${'- '.repeat(10_000)}a`],
])('refuses 10,000 nested %s', async (_, text) => {
  await expect(loadYaml(text)).rejects.toThrow('limit of 100 levels');
});

test('an empty key in a section means the same as no key', async () => {
  const { ambient, live } = await loadYaml('ambient:\n  inputs:\nlive:\n  allow:\n');
  expect([ambient.inputs, live.allow]).toEqual([[], []]);
});

test('a config file that is not in the working folder is tried under the root', async () => {
  const root = createProject({ 'ci/kiln.yaml': 'source: a.go' });
  expect(await loadConfig({ root, config: 'ci/kiln.yaml' })).toMatchObject({ root, source: ['a.go'] });
});

test.each([
  ['\uFEFF---\r\ntitle: Fire\r\nsteps: []\r\n---\r\n', 'cookbook'],
  ['---\ntitle: Fire\n---\nsteps: three\n', undefined],
])('the cookbook folder is the default only where it holds a recipe', async (text, cookbook) => {
  const root = createProject({ 'packdocs.config.yaml': 'source: a.go', 'cookbook/fire.md': text });
  expect((await loadConfig({ root })).cookbook).toBe(cookbook);
});

test('a legacy byte is harmless in a comment, and named in a value', async () => {
  const load = (text) => loadConfig({ root: createProject({ 'packdocs.config.yaml': Buffer.from(text, 'latin1') }) });
  expect((await load('# Guía\nsource: src\n')).source).toEqual(['src']);
  await expect(load('source: src\ndocs: guía.md\n')).rejects.toThrow(/yaml:2.*Save the file as UTF-8/);
});
