import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseTemplate } from '../../src/pipelines/grammar.js';
import { referencesIn, resolveInput, resolveValue, UnresolvedReference } from '../../src/pipelines/resolve.js';

const SEEDED = { seed: 20260, numRuns: 1000 };
const scope = {
  inputs: { heat: 900, name: 'mug', nothing: null },
  outputs: { mix: { trays: [{ size: 2 }], 'a.b': true } },
};

describe('resolveValue', () => {
  test.each([
    ['${{ inputs.heat }}', 900],
    ['${{inputs.nothing}}', null],
    ['${{ steps.mix.output.trays[0].size }}', 2],
    ['${{ steps.mix.output["a.b"] }}', true],
    ['${{ steps.mix.output }}', scope.outputs.mix],
    ['a ${{ inputs.name }} at ${{ inputs.heat }}', 'a mug at 900'],
    [' ${{ steps.mix.output.trays }}', ' [{"size":2}]'],
    ['${HOME} {{ x }} $&', '${HOME} {{ x }} $&'],
  ])('%s', (template, value) => {
    expect(resolveValue(template, scope)).toEqual(value);
  });

  test.each([
    ['${{ inputs.cold }}', 'there is no input "cold"'],
    ['${{ steps.fire.output.mug }}', 'no earlier step "fire"'],
    ['${{ steps.mix.output.trays[1].size }}', 'has no "trays[1]"'],
    ['${{ inputs.constructor }}', 'there is no input "constructor"'],
    ['${{ steps.__proto__.output }}', 'no earlier step'],
    ['${{ inputs.name.length }}', 'there is no input "name.length"'],
    ['${{ steps.mix.output.trays.length }}', 'has no "trays.length"'],
    ['${{ env.HOME }}', '${{ env.HOME }} is not a reference'],
    ['${{ steps.mix.trays }}', 'is not a reference'],
    ['${{ inputs.heat + 1 }}', 'is not a reference'],
    ['${{ inputs.heat', 'has no closing'],
  ])('refuses %s', (template, message) => {
    expect(() => resolveValue(template, scope)).toThrow(message);
  });

  test('leaves keys alone, and keeps a key named __proto__ as data', () => {
    const input = JSON.parse('{"${{ inputs.name }}": 1, "__proto__": {"heat": "${{ inputs.heat }}"}}');
    expect(JSON.stringify(resolveInput(input, scope))).toBe('{"${{ inputs.name }}":1,"__proto__":{"heat":900}}');
  });
});

test('referencesIn says which field each reference feeds', () => {
  const found = referencesIn({ a: ['${{ inputs.name }} ${{ bad }}'], b: '${{ steps.mix.output.trays[0] }}' });
  expect(found.map(({ at, step, path }) => ({ at, step, path }))).toEqual([
    { at: ['a', 0], step: undefined, path: ['name'] },
    { at: ['b'], step: 'mix', path: ['trays', 0] },
  ]);
});

const PIECES = ['${{', '}}', '${{ inputs.heat }}', ' ', 'inputs', 'steps', 'output', 'mix', '.', '[', ']', '0'];
const hostileText = fc.string({
  unit: fc.oneof(fc.constantFrom(...PIECES, '"', "'", '\\', '","b":"', '$&', '\n'), fc.string({ unit: 'binary' })),
});

test('no input value changes the shape of a resolved input', () => {
  const values = fc.oneof(hostileText, fc.jsonValue(), fc.dictionary(hostileText, fc.array(hostileText)));
  const input = { whole: '${{ inputs.x }}', list: [{ text: '<${{ inputs.x }}|${{ steps.s.output }}>' }], fixed: 1 };
  const property = fc.property(values, (x) => {
    const text = typeof x === 'string' ? x : JSON.stringify(x);
    expect(resolveInput(input, { inputs: { x, heat: 900 }, outputs: { s: x } })).toEqual({
      whole: x,
      list: [{ text: `<${text}|${text}>` }],
      fixed: 1,
    });
  });
  fc.assert(property, SEEDED);
});

test('the parser loses no text, and resolving throws only its own error', () => {
  const expression = fc.string({ unit: fc.constantFrom('.mix', '.output', '.heat', '[0]', '["a.b"]', '[', '.', '"') });
  const nearMiss = fc.tuple(fc.constantFrom('inputs', 'steps.mix.output'), expression);
  const templates = fc.oneof(
    hostileText,
    nearMiss.map((pieces) => `\${{ ${pieces.join('')} }}`),
  );
  const property = fc.property(templates, (template) => {
    const parts = parseTemplate(template);
    expect(parts.map(({ text }) => text).join('')).toBe(template);
    for (const { text, path = [], offsets } of parts) {
      path.forEach((key, index) => expect(text.startsWith(String(key), offsets.path[index])).toBe(true));
    }
    try {
      resolveValue(template, scope);
    } catch (error) {
      expect(error).toBeInstanceOf(UnresolvedReference);
    }
  });
  fc.assert(property, SEEDED);
});
