import { expect, test } from 'vitest';
import { compareCatalogs } from '../../src/catalog/compare.js';
import { createCatalog } from '../../src/catalog/create.js';

const source = { file: 'package.json', line: 2 };
const item = (name, more = {}) => ({ name, source, ...more });
const input = (...required) => ({ properties: Object.fromEntries(required.map((name) => [name, {}])), required });

const changes = (before, after) =>
  compareCatalogs(createCatalog(before), createCatalog(after)).map(({ breaking, target, subject, field, kind, from }) =>
    [breaking && '!', target, subject, field, kind, from].filter(Boolean).join(' '),
  );

test('variables that come, go and change', () => {
  expect(
    changes(
      { env: [item('OLD'), item('PORT', { default: '80' })] },
      { env: [item('KEY', { required: true }), item('NEW'), item('PORT', { default: '81' })] },
    ),
  ).toEqual([
    '! variable KEY added',
    '! variable OLD removed',
    'variable NEW added',
    'variable PORT default-changed 80',
  ]);
});

test('a flag that keeps its old name as an alias breaks no one, and a lost alias does', () => {
  const description = 'Changes nothing.';
  expect(
    changes(
      { flags: [item('--safe', { description }), item('--port', { aliases: ['-p'] })] },
      { flags: [item('--read-only', { description, aliases: ['--safe'] }), item('--port')] },
    ),
  ).toEqual(['! flag -p removed', 'flag --read-only renamed --safe']);
});

test('prompts, their arguments, resources and the launch', () => {
  const launch = (name) => [item(name, { registry: 'npm', programs: [{ name, entry: 'cli.js' }] })];
  expect(
    changes(
      {
        prompts: [item('plan', { input: input() })],
        resources: [item('log', { uri: 'kiln://log' })],
        launch: launch('a'),
      },
      { prompts: [item('plan', { input: input('clay') })], resources: [], launch: launch('b') },
    ),
  ).toEqual([
    '! package b renamed a',
    '! program b renamed a',
    '! resource kiln://log removed',
    '! input plan clay added',
  ]);
});

test('what a side does not know has not changed', () => {
  const gaps = [{ kind: 'env', reason: 'the name is built at run time', ...source }];
  expect(changes({}, { env: [item('KEY')] })).toEqual([]);
  expect(changes({ env: [item('KEY')] }, { env: [], gaps })).toEqual([]);
});
