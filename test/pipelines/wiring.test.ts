import { describe, expect, test } from 'vitest';
import { checkWiring } from '../../src/pipelines/wiring.js';
import { object, pack, PACKS, string } from './packs.js';

const mix = { id: 'mix', pack: 'clay.mix', input: { clay: 'red' } };
const fire = (input, more = {}) => ({ id: 'fire', pack: 'kiln.fire', input: { lump: 'x', ...input }, ...more });
const wire = (steps, options = {}, inputs = undefined) => checkWiring({ steps, inputs }, { packs: PACKS, ...options });
const errorsOf = (...args) => wire(...args).errors.map(({ path, message }) => `${path.join('.')}: ${message}`);

describe('reports', () => {
  test.each([
    [[{ ...mix, pack: 'clay.mixx' }], 'steps.0.pack: There is no pack "clay.mixx". Did you mean "clay.mix"?'],
    [[mix, mix], 'steps.1.id: Duplicate step id "mix": an earlier step has it too.'],
    [[{ ...mix, input: {} }], 'steps.0.pack: Step "mix" lacks the required input "clay" of clay.mix.'],
    [[{ ...mix, input: { cley: 'red' } }], 'steps.0.input.cley: clay.mix has no input "cley". Did you mean "clay"?'],
    [
      [fire({ lump: '${{ steps.mix.output.lump }}' }), mix],
      'steps.0.input.lump: Step "mix" runs later, so its output does not exist yet.',
    ],
    [[fire({ lump: '${{ steps.fire.output.mug }}' })], 'steps.0.input.lump: Step "fire" cannot read its own output.'],
    [
      [mix, fire({ lump: '${{ steps.knead.output }}' })],
      'steps.1.input.lump: There is no step "knead". The earlier steps: mix.',
    ],
    [
      [mix, fire({ lump: '${{ steps.mix.output.trays[0].hue }}' })],
      'steps.1.input.lump: clay.mix has no output "trays[0].hue". The fields: label, size.',
    ],
    [
      [mix, fire({ lump: '${{ steps.mix.output.lump[0] }}' })],
      'steps.1.input.lump: clay.mix has no output "lump[0]". It is of type string.',
    ],
    [
      [mix, fire({ heat: '${{ steps.mix.output.lump }}' })],
      'steps.1.input.heat: The input "heat" of kiln.fire must be of type number, but gets string.',
    ],
    [
      [mix, fire({ labels: '${{ steps.mix.output.trays }}' })],
      'steps.1.input.labels: The input "labels" of kiln.fire must be of type array of string, but gets array of object with label, size.',
    ],
    [
      [mix, fire({ heat: '${{ steps.mix.output.weight }}0' })],
      'steps.1.input.heat: The input "heat" of kiln.fire must be of type number, but a reference inside text gives a string.',
    ],
    [
      [fire({ glaze: 'shiny' })],
      'steps.0.input.glaze: The input "glaze" of kiln.fire must be one of "matte", "gloss", but is "shiny".',
    ],
    [
      [{ ...mix, input: { clay: 'red', water: 0 } }],
      'steps.0.input.water: The input "water" of clay.mix must be at least 1, but is 0.',
    ],
    [
      [fire({ trays: [{ label: 'a' }] })],
      'steps.0.input.trays.0: The input "trays[0]" of kiln.fire lacks its required field "size".',
    ],
    [
      [fire({}, { expect: { whole: true } })],
      'steps.0.expect.whole: kiln.fire has no output "whole". The outputs: mug, cracked.',
    ],
    [
      [{ ...mix, expectError: 'dry' }, fire({ lump: '${{ steps.mix.output.lump }}' })],
      'steps.1.input.lump: Step "mix" expects an error, so it has no output.',
    ],
    [
      [{ id: 'read', pack: 'shed.read', input: {} }],
      'steps.0.pack: Step "read" lacks the required input "_session_id" of shed.read, and no earlier step returns a "session_id".',
    ],
  ])('%#: $1', (steps, message) => {
    expect(errorsOf(steps)).toEqual([message]);
  });

  test('an input that is not declared, or is of the wrong type, only where inputs are declared', () => {
    const steps = [fire({ lump: '${{ inputs.lumps }}', heat: '${{ inputs.lump }}' })];
    expect(errorsOf(steps)).toEqual([]);
    expect(errorsOf(steps, {}, { lump: string })).toEqual([
      'steps.0.input.lump: There is no input "lumps". Did you mean "lump"?',
      'steps.0.input.heat: The input "heat" of kiln.fire must be of type number, but gets string.',
    ]);
  });

  test('an example that the pack would refuse', () => {
    expect(errorsOf([fire({ glaze: '${{ inputs.look }}' })], {}, { look: { ...string, example: 'shiny' } })).toEqual([
      'steps.0.input.glaze: The input "glaze" of kiln.fire must be one of "matte", "gloss", but is "shiny" in the example.',
    ]);
  });

  test('a tool as a step, only where the registry also has packs', () => {
    const tool = pack('shelf-list', object({}), null, { kind: 'tool' });
    const steps = [{ id: 'list', pack: 'shelf-list', input: {} }];
    expect(errorsOf(steps, { packs: [tool] })).toEqual([]);
    expect(errorsOf(steps, { packs: [...PACKS, tool] })).toEqual([
      'steps.0.pack: shelf-list is a tool, not a pack, so it cannot be a step.',
    ]);
  });

  test('an optional output that feeds a required input, as a warning', () => {
    const { errors, warnings } = wire([mix, fire({ lump: '${{ steps.mix.output.note }}' })]);
    expect(errors).toEqual([]);
    expect(warnings.map(({ message }) => message)).toEqual([
      'The input "lump" of kiln.fire is required, but step "mix" may not return "note".',
    ]);
  });
});

describe('stays silent on', () => {
  const open = { id: 'open', pack: 'shed.open', input: {} };
  test.each([
    [
      'fitting references',
      [mix, fire({ heat: '${{ steps.mix.output.weight }}', trays: '${{ steps.mix.output.trays }}' })],
    ],
    ['a number inside text', [mix, fire({ lump: 'of ${{ steps.mix.output.weight }} kg' })]],
    ['a session from an earlier step', [open, { id: 'read', pack: 'shed.read', input: {} }]],
    ['a call that is meant to fail', [{ ...mix, input: { water: 'wet' }, expectError: 'invalid_input' }]],
    ['ambient fields', [mix, fire({ trace: '${{ steps.mix.output.took }}' })]],
  ])('%s', (_title, steps) => {
    const ambient = { inputs: ['trace'], outputs: ['took'] };
    expect(wire(steps, { ambient })).toMatchObject({ errors: [], warnings: [], unchecked: [] });
  });

  test('an unknown schema, which is unchecked', () => {
    const spin = { id: 'spin', pack: 'wheel.spin', input: { speed: 3 } };
    const { errors, unchecked } = wire([spin, fire({ heat: '${{ steps.spin.output.any.thing }}' })]);
    expect(errors).toEqual([]);
    expect(unchecked.map(({ token }) => token)).toEqual(['speed', 'any']);
  });

  test('an output that only seems optional, because its schema is known in part', () => {
    const packs = [pack('clay.mix', null, object({ lump: { 'x-incomplete': true } })), PACKS[1]];
    expect(wire([mix, fire({ lump: '${{ steps.mix.output.lump }}' })], { packs }).warnings).toEqual([]);
  });

  test('schemas that refer to themselves', () => {
    const tree = {
      ...object({ twigs: { type: 'array', items: { $ref: '#' } }, loop: { $ref: '#/properties/loop' } }),
      required: ['twigs'],
    };
    const input = { twigs: '${{ steps.a.output.twigs[0].twigs }}', loop: '${{ steps.a.output.loop.x }}' };
    const steps = [
      { id: 'a', pack: 'tree.grow', input: { twigs: [] } },
      { id: 'b', pack: 'tree.grow', input },
    ];
    expect(errorsOf(steps, { packs: [pack('tree.grow', tree, tree)] })).toEqual([]);
  });
});
