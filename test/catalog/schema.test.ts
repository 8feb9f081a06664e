import { expect, test } from 'vitest';
import { fieldsOf, listsAllFields, typesOf } from '../../src/catalog/schema.js';

const text = { type: 'string' };
const signature = (schema) => fieldsOf(schema).map(({ name, required }) => (required ? name : `${name}?`));

test('a field that only one branch of a union requires is optional', () => {
  const schema = {
    allOf: [{ properties: { id: text }, required: ['id'] }],
    oneOf: [{ properties: { a: text }, required: ['a'] }, { properties: { b: text } }],
  };
  expect(signature(schema).sort()).toEqual(['a?', 'b?', 'id']);
});

test('a nullable object keeps its required fields', () => {
  const schema = {
    anyOf: [{ $ref: '#/$defs/pot' }, { type: 'null' }],
    $defs: { pot: { type: 'object', properties: { id: text }, required: ['id'] } },
  };
  expect(signature(schema)).toEqual(['id']);
  expect(typesOf(schema)).toEqual(['object', 'null']);
});

test.each([
  ['circular', { $ref: '#/$defs/a', $defs: { a: { $ref: '#/$defs/b' }, b: { $ref: '#/$defs/a' } } }],
  ['circular through a union', { anyOf: [{ $ref: '#' }] }],
  ['remote', { $ref: 'https://schemas.example/pot.json' }],
  ['broken', { $ref: '#/constructor' }],
])('a %s $ref is unknown', (_, schema) => {
  expect([fieldsOf(schema), typesOf(schema), listsAllFields(schema)]).toEqual([[], [], false]);
});

test.each([
  [{ properties: {} }, true],
  [{ type: 'object', additionalProperties: false }, true],
  [{ type: 'object' }, false],
  [{ properties: {}, additionalProperties: true }, false],
  [{ properties: {}, 'x-incomplete': true }, false],
])('%j lists all its fields: %s', (schema, expected) => {
  expect(listsAllFields(schema)).toBe(expected);
});
