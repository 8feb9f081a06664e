import { expect, test } from 'vitest';
import { compareCatalogs } from '../../src/catalog/compare.js';
import { EXAMPLE_CATALOG } from '../../src/rules/example-catalog.js';
import { editedCatalog } from '../support/pottery.js';

const brief = ({ kind, target, subject, field, from, to, breaking }) =>
  [breaking && '!', kind, target, subject, field, from && `${from} > ${to}`].filter(Boolean).join(' ');

/** Edits that work on `kiln.fire`, with the changes that each must give. */
const FIELD_EDITS = [
  [({ input }) => (input.properties.vent = { type: 'boolean' }), 'added input kiln.fire vent'],
  [
    ({ input }) => Object.assign(input, { properties: { ...input.properties, vent: {} }, required: ['heat', 'vent'] }),
    '! added input kiln.fire vent',
  ],
  [({ input }) => delete input.properties.mode, '! removed input kiln.fire mode'],
  [
    ({ output }) => (output.properties = { ok: output.properties.ok, pot_key: { type: 'string' } }),
    '! renamed output kiln.fire pot_key mug_key > pot_key',
  ],
  [({ input }) => input.required.push('minutes'), '! newly-required input kiln.fire minutes'],
  [({ input }) => (input.required = []), 'newly-optional input kiln.fire heat'],
  [({ output }) => (output.required = ['ok']), 'newly-required output kiln.fire ok'],
  [({ input }) => (input.properties.heat = { type: 'string' }), '! retyped input kiln.fire heat integer > string'],
  [({ input }) => (input.properties.heat = { type: 'number' }), 'retyped input kiln.fire heat integer > number'],
  [
    ({ output }) => (output.properties.ok = { type: ['boolean', 'null'] }),
    '! retyped output kiln.fire ok boolean > boolean | null',
  ],
  [
    ({ input }) => input.properties.mode.enum.pop(),
    '! values-changed input kiln.fire mode "bisque", "glaze" > "bisque"',
  ],
  [({ input }) => (input.properties.minutes.default = 45), 'default-changed input kiln.fire minutes 30 > 45'],
];

test.each(FIELD_EDITS.map(([edit, change]) => [change, edit]))('%s', (change, edit) => {
  const after = editedCatalog((_, pack) => edit(pack('kiln.fire')));
  expect(compareCatalogs(EXAMPLE_CATALOG, after).map(brief)).toEqual([change]);
});

test('packs and pipelines that come, go and are renamed, breaking changes first', () => {
  const after = editedCatalog((catalog, pack) => {
    pack('kiln.cool').name = 'kiln.rest';
    Object.assign(pack('shelf.list'), { name: 'wheel.spin', description: 'Spins.', input: null, output: null });
    delete pack('glaze.apply').input.properties.glaze.properties.coats;
    catalog.pipelines[0].steps.pop();
  });
  expect(compareCatalogs(EXAMPLE_CATALOG, after).map(brief)).toEqual([
    '! removed input glaze.apply glaze.coats',
    '! renamed pack kiln.rest kiln.cool > kiln.rest',
    '! removed pack shelf.list',
    'steps-changed pipeline builtin.mug clay.mix → kiln.fire → glaze.apply > clay.mix → kiln.fire',
    'added pack wheel.spin',
  ]);
});

test('what one side does not know is no change', () => {
  const vague = editedCatalog((catalog, pack) => {
    pack('kiln.fire').input = { type: 'object', properties: { heat: {} }, required: ['heat'], 'x-incomplete': true };
    pack('clay.mix').output = null;
    Object.assign(catalog, { pipelines: [], pipelinesUnknown: true });
  });
  expect([compareCatalogs(EXAMPLE_CATALOG, vague), compareCatalogs(vague, EXAMPLE_CATALOG)]).toEqual([[], []]);
});

test('a recursive schema is compared once', () => {
  const tree = (type) =>
    editedCatalog(
      (_, pack) =>
        (pack('kiln.fire').input = { type: 'object', properties: { size: { type }, parent: { $ref: '#' } } }),
    );
  expect(compareCatalogs(tree('string'), tree('integer')).map(brief)).toEqual([
    '! retyped input kiln.fire size string > integer',
  ]);
});
