import { expect, test } from 'vitest';
import { nearMatches } from '../../src/base/nearest.js';

const NAMES = ['title', 'heat', 'heats', 'id', 'kiln.fire'];

test.each([
  ['titel', ['title']],
  ['Kiln_Fire', ['kiln.fire']],
  ['heatz', ['heat', 'heats']],
  ['ix', []],
  ['temp', []],
])('%s is near %j', (name, expected) => {
  expect(nearMatches(name, NAMES)).toEqual(expected);
});
