import { describe, expect, test } from 'vitest';
import { runPipeline } from '../../src/pipelines/run.js';
import { checkWiring } from '../../src/pipelines/wiring.js';
import { number, object, pack, string } from './packs.js';

/** Why a step that gives this output fails; undefined where it passes. */
async function faultOf(expectation, output, inputs = {}) {
  const caller = { call: async () => ({ ok: true, output }) };
  const steps = [{ id: 'a', pack: 'look', input: {}, expect: expectation }];
  return (await runPipeline({ steps, inputs, caller, packs: [] })).failure?.error.message;
}

function wiringErrors(expectation, output) {
  const steps = [{ id: 'a', pack: 'look', input: {}, expect: expectation }];
  return checkWiring({ steps }, { packs: [pack('look', null, output)] }).errors.map(({ message }) => message);
}

describe('in a run', () => {
  test.each([
    [{ $contains: 'Monday' }, 'Fire on Monday.'],
    [{ $contains: 2026 }, 'Since 2026'],
    [{ $contains: { name: { $matches: '^Blue' } } }, [{ name: 'Red' }, { name: 'Blue mug', size: 2 }]],
    [{ $matches: String.raw`\d+ degrees` }, 'It has 900 degrees now'],
    [{ $min: 2, $max: 2 }, 2],
    [{ $max: 1 }, '🏺'],
    [{ $min: 1, $contains: 'a' }, ['a']],
    [{ $min: 'heat' }, { $min: 'heat' }],
  ])('%j holds for %j', async (expectation, output) => {
    expect(await faultOf(expectation, output)).toBeUndefined();
  });

  test.each([
    [{ $contains: 'Friday' }, 'On Monday', 'contain "Friday", but it is "On Monday"'],
    [{ $contains: 'a' }, ['ab'], 'contain "a", but it is ["ab"]'],
    [{ $contains: 'a' }, { a: 1 }, 'contain "a", but it is {"a":1}'],
    [{ $matches: '^9' }, 900, 'match "^9", but it is 900'],
    [{ $min: 3 }, 2, 'be at least 3, but it is 2'],
    [{ $min: 0 }, null, 'be at least 0, but it is null'],
    [{ $max: 1 }, [1, 2], 'have a length of at most 1, but it is [1,2]'],
    [{ $max: 1 }, undefined, 'be at most 1, but it is absent'],
  ])('%j does not hold for %j', async (expectation, value, words) => {
    expect(await faultOf({ x: expectation }, { x: value })).toBe(`Expected "x" to ${words}.`);
  });

  test('an operand may be a reference, but what a reference gives is never a matcher', async () => {
    const inputs = { least: 1, given: { $min: 1 } };
    expect(await faultOf({ $min: '${{ inputs.least }}' }, 5, inputs)).toBeUndefined();
    expect(await faultOf('${{ inputs.given }}', 5, inputs)).toBe('Expected the output to be {"$min":1}, but it is 5.');
    expect(await faultOf({ $contains: '${{ inputs.given }}' }, [5], inputs)).toMatch(/to contain/);
  });

  test('long texts that begin alike are told apart', async () => {
    expect(await faultOf(`${'a'.repeat(200)}b`, 'a'.repeat(201))).toMatch(/They differ at character 201\.$/);
  });
});

describe('in the wiring check', () => {
  const output = object({ text: string, heat: number, mugs: { type: 'array', items: object({ name: string }) } });

  test.each([
    { text: { $contains: 'a', $matches: 'a+', $min: 1 } },
    { heat: { $min: '${{ inputs.least }}', $max: 1300 } },
    { mugs: { $contains: { name: { $contains: 'Blue' } }, $max: 3 } },
  ])('%j is sound', (expectation) => {
    expect(wiringErrors(expectation, output)).toEqual([]);
  });

  test.each([
    [{ text: { $contain: 'a' } }, 'has no matcher "$contain". Did you mean "$contains"?'],
    [{ text: { $contains: '' } }, 'every text contains ""'],
    [{ text: { $matches: '(' } }, 'the pattern is malformed'],
    [{ heat: { $contains: 9 } }, 'is of type number, but $contains needs one of type string or array.'],
    [{ heat: { $min: 'low' } }, '"heat.$min" of look must be of type number, but is "low".'],
    [{ heat: { $min: 2, $max: 1 } }, 'cannot be at least 2 and at most 1.'],
    [{ mugs: { $contains: { nmae: 'a' } } }, 'Did you mean "name"?'],
    [{ $contains: 'a' }, 'Put it under a field. The fields: text, heat, mugs.'],
  ])('%j is refused', (expectation, message) => {
    expect(wiringErrors(expectation, output)).toEqual([expect.stringContaining(message)]);
  });

  test('a field that is named like a matcher stays a field', () => {
    expect(wiringErrors({ $min: 'heat', $ref: 'a' }, object({ $min: string, $ref: string }))).toEqual([]);
  });
});

describe('a text that holds JSON, wrapped as the Python SDKs do', () => {
  const schema = object({ result: string }, ['result']);

  test.each([
    [{ id: 7 }, '{"id": 7}'],
    [{ result: { id: 7 } }, '{"id": 7}'],
    [{ result: '{"id": 7}' }, '{"id": 7}'],
    [{ result: { $contains: '"id"' } }, '{"id": 7}'],
    [[{ id: 7 }], '[{"id": 7}]'],
    [{ $contains: { id: 7 } }, '[{"id": 7}]'],
    [{ $contains: 'Monday' }, 'On Monday'],
  ])('%j holds for %s', async (expectation, result) => {
    expect(wiringErrors(expectation, schema)).toEqual([]);
    expect(await faultOf(expectation, { result })).toBeUndefined();
    expect(await faultOf(expectation, { result: '{"other": 8}' })).toMatch(/^Expected/);
  });
});

test.each([
  ['${{ scratch }}', 'only a recipe has a scratch folder'],
  ['${{ event.ref }}', 'only the inputs of a webhook can read its event'],
])('a pipeline cannot read %s', (reference, why) => {
  expect(wiringErrors(reference, null)).toEqual([`${reference} cannot stand here: ${why}.`]);
});
