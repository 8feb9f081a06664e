import { expect, test } from 'vitest';
import { schemaViolations } from '../../src/catalog/validate.js';

const faults = (schema, value) =>
  schemaViolations(schema, value)?.map(({ path, keyword }) => `${path.join('/')} ${keyword}`);

test('gives the path of each violation', () => {
  const tray = { type: 'object', required: ['size'], properties: { 0: { enum: ['a'] } }, additionalProperties: false };
  expect(schemaViolations({ properties: { 'a/b': { items: tray } } }, { 'a/b': [{ 0: 'b', hue: 1 }] })).toEqual([
    { path: ['a/b', 0, 'size'], keyword: 'required', message: 'is required' },
    { path: ['a/b', 0, 'hue'], keyword: 'additionalProperties', message: 'is not a known field' },
    { path: ['a/b', 0, '0'], keyword: 'enum', message: 'must be one of "a"' },
  ]);
});

test('reads 2020-12 by default, and draft-07 where the schema says so', () => {
  expect(faults({ prefixItems: [{ type: 'string' }] }, [1])).toEqual(['0 type']);
  const $schema = 'http://json-schema.org/draft-07/schema#';
  expect(faults({ $schema, items: [{ type: 'string' }] }, [1])).toEqual(['0 type']);
});

test('follows a recursive $ref', () => {
  const tree = { type: 'object', properties: { twig: { $ref: '#' } } };
  expect(faults(tree, { twig: { twig: 1 } })).toEqual(['twig/twig type']);
});

test.each([
  ['a remote $ref', { $ref: 'https://schemas.invalid/mug.json' }],
  ['a $ref to itself', { $ref: '#' }],
  ['a circle of $refs', { $ref: '#/$defs/a', $defs: { a: { $ref: '#/$defs/b' }, b: { $ref: '#/$defs/a' } } }],
  ['an invented type', { type: 'mug' }],
])('cannot use %s', (_title, schema) => {
  expect(schemaViolations(schema, {})).toBeUndefined();
});

test('matches a pattern that would backtrack for ever', () => {
  const schema = { properties: { a: { pattern: '^(a+)+$' }, b: { pattern: '^b' } } };
  expect(faults(schema, { a: `${'a'.repeat(5000)}!`, b: 'b' })).toEqual(['a pattern']);
  expect(faults(schema, { a: 'aaa', b: 'a' })).toEqual(['b pattern']);
});

test('enforces the rest of a schema whose pattern has a lookahead', () => {
  expect(faults({ pattern: '^(?!x)', maxLength: 1 }, 'xy')).toEqual([' maxLength']);
});
