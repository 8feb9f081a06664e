import { expect, test } from 'vitest';
import * as z from 'zod';
import { configSchema } from '../../src/config/schema.js';
import { RULES } from '../../src/rules/index.js';
import { RULE_IDS } from '../../src/verdicts/model.js';
import { packdocs, REPO } from '../support/project.js';
import { readPage } from './commands.js';

const rowsOf = (file) =>
  readPage(file)
    .split('\n')
    .filter((line) => line.startsWith('| `'))
    .map((row) => row.split(/(?<!\\)\|/).slice(1));

test('the config page has exactly the keys of the schema', () => {
  const { $schema, ...keys } = z.toJSONSchema(configSchema, { io: 'input', unrepresentable: 'any' }).properties;
  const paths = Object.entries(keys).flatMap(([key, { properties }]) =>
    properties && key !== 'rules' ? Object.keys(properties).map((inner) => `${key}.${inner}`) : key,
  );
  const documented = rowsOf('docs/config.md').flatMap(([cell]) => cell.match(/[\w.]+/g));
  expect(documented.sort()).toEqual([...paths, 'server'].sort());
});

test('the command-line page has exactly the commands and options of the program', async () => {
  const actual = {};
  const visit = async (words) => {
    const [options, commands] = (await packdocs(REPO, [...words, '--help'])).stdout
      .split('Options:')[1]
      .split('Commands:');
    if (commands) return Promise.all(commands.match(/(?<=^ {2})(?!help)\w+/gm).map((name) => visit([...words, name])));
    actual[words.join(' ')] = options.match(/(?<=^ {2}(-\w, )?)--(?!root|config|server |no-cache|help)[\w-]+/gm).sort();
  };
  await visit([]);
  const documented = rowsOf('docs/cli.md').flatMap(([usage, options]) => {
    const [, name] = /`packdocs ([a-z ]*[a-z])/.exec(usage) ?? [];
    return name ? [[name, options.match(/--[\w-]+/g).sort()]] : [];
  });
  expect(Object.fromEntries(documented)).toEqual(actual);
});

test('every rule has one definition, with a bad and a good example', () => {
  expect(RULES.map(({ id }) => id).sort()).toEqual([...RULE_IDS].sort());
  const lopsided = RULES.filter(
    ({ examples }) => new Set(examples.map(({ messages }) => messages.length > 0)).size < 2,
  );
  expect(lopsided.map(({ id }) => id)).toEqual([]);
});
