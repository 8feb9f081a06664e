import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { placeSite } from '../../plugins/pages/site-map.js';
import { validateOptions } from '../../plugins/preset/options.js';
import { search } from '../../plugins/theme/Packdocs/parts/search.js';
import { promptText } from '../../plugins/theme/Packdocs/recipe/forms/prompt.js';
import { readInput } from '../../plugins/theme/Packdocs/recipe/inputs.js';
import { inputViews } from '../../plugins/views/inputs.js';
import { brokenLimit } from '../../plugins/views/limits.js';
import { describeSchema } from '../../src/generate/fields.js';
import { flowOf } from '../../plugins/views/flow.js';
import { neighboursOf } from '../../plugins/views/site.js';
import { sourceLinker } from '../../plugins/views/source-links.js';
import { LIMITS } from '../../src/base/limits.js';
import { commitAll, createProject } from '../support/project.js';

const step = (id, input) => ({ id, pack: { label: `pot.${id}` }, input });
const STEPS = [
  step('mix', { grams: '${{ inputs.grams }}' }),
  step('fire', { trays: ['${{ steps.mix.output.batch.id }}'], label: '${{ inputs.grams }} g' }),
];

describe('fields', () => {
  const rows = (schema) => describeSchema(schema).fields.map(({ parent, name, type }) => `${parent}${name}: ${type}`);

  test('are listed through lists, unions and references, and a recursive schema once', () => {
    const tray = { type: 'object', properties: { size: { type: 'integer' }, under: { $ref: '#/$defs/tray' } } };
    const trays = { anyOf: [{ type: 'array', items: { $ref: '#/$defs/tray' } }, { type: 'null' }] };
    expect(rows({ $defs: { tray }, properties: { trays, loop: { $ref: '#/properties/loop' } } })).toEqual([
      'trays: object[] | null',
      'trays[].size: integer',
      'trays[].under: object',
      'loop: unknown',
    ]);
  });

  test('show a falsy default and real limits, but not the bounds of every integer', () => {
    const heat = { type: 'integer', default: 0, minimum: 0, maximum: Number.MAX_SAFE_INTEGER };
    expect(describeSchema({ properties: { heat } }).fields[0].facts).toEqual([
      { label: 'Default', values: ['0'] },
      { label: 'Minimum', values: ['0'] },
    ]);
  });

  test('are required where every branch of a union requires them, and the branches are shown', () => {
    const shape = (kind, field) => ({
      properties: { kind: { const: kind }, [field]: {}, note: {} },
      required: ['kind', field],
    });
    const union = { oneOf: [shape('gas', 'psi'), { $ref: '#/$defs/wood' }] };
    const $defs = { wood: shape('wood', 'logs') };
    const shapes = ['{ kind: "gas", psi, note? }', '{ kind: "wood", logs, note? }'];
    const { fields } = describeSchema({ $defs, properties: { kilns: { type: 'array', items: union } } });
    expect(fields.filter(({ required }) => required).map(({ parent, name }) => parent + name)).toEqual([
      'kilns[].kind',
    ]);
    expect(fields[0].facts).toEqual([{ label: 'Each is one of', values: shapes }]);
    expect(describeSchema({ $defs, ...union }).remark).toBe(`It has one of these shapes: ${shapes.join(' or ')}.`);
    const either = { properties: { id: {}, name: {} }, anyOf: [{ required: ['id'] }, { required: ['name'] }] };
    expect(describeSchema(either).remark).toBe('It has one of these shapes: { id } or { name }.');
  });

  test('stop at the limit where definitions unfold exponentially', () => {
    const level = (next) => ({ properties: { a: { $ref: `#/$defs/${next}` }, b: { $ref: `#/$defs/${next}` } } });
    const $defs = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [index, level(index + 1)]));
    expect(describeSchema({ $defs, ...level(0) }).fields).toHaveLength(LIMITS.shownFields);
  });

  test('tell no fields from unknown ones', () => {
    const remarks = [{ properties: {} }, null, { 'x-incomplete': true }].map((schema) => describeSchema(schema).remark);
    expect(remarks).toEqual(['None.', 'No schema is known.', expect.stringContaining('only in part')]);
  });
});

test('the diagram wires each field to those that take it, and keeps overlapping wires apart', () => {
  const { rows, wires } = flowOf(STEPS);
  expect(wires.map(({ from, to, lane }) => [rows[from].field, rows[to].field, lane])).toEqual([
    ['grams', 'grams', 1],
    ['batch.id', 'trays', 0],
    ['grams', 'label', 1],
  ]);
});

test('a prompt is followed by the inputs that it does not mention, and names what it lacks', () => {
  const view = { title: 'I want a mug', steps: STEPS };
  const prompt = 'Mix ${{ inputs.grams }} g in ${{ scratch }}.';
  expect(promptText({ ...view, prompt }, { grams: 4, hue: 'ash' }, '/shed')).toEqual({
    text: 'Mix 4 g in /shed.\n\nhue: "ash"',
  });
  expect(promptText({ ...view, prompt }, { grams: 4 }).unfilled).toBe('${{ scratch }}');
  expect(promptText(view, {}).text).toBe('I want a mug\n\nCall pot.mix, then pot.fire.');
});

describe('an edited input', () => {
  const input = {
    type: 'object',
    properties: { grams: { anyOf: [{ type: 'integer', maximum: 900 }, { type: 'null' }] } },
  };
  const [grams] = inputViews(
    { packs: new Map([['pot.mix', { input }]]) },
    {
      inputs: { grams: { type: 'integer', minimum: 1, example: 5 } },
      setup: [],
      steps: STEPS.map((step) => ({ ...step, pack: step.pack.label })),
    },
  );

  test('shows its own limits, and those of the field that takes it', () => {
    expect(grams.facts).toEqual([
      { label: 'Minimum', values: ['1'] },
      { label: 'Maximum', values: ['900'] },
    ]);
  });

  test.each([
    ['900', undefined],
    ['901', 'be at most 900'],
    ['0', 'be at least 1'],
    ...['1.5', '"12"', '1x', ''].map((draft) => [draft, 'be JSON of type integer']),
  ])('of %j must %s', (draft, demand) => expect(readInput(grams, { grams: draft }).demand).toBe(demand));

  test.each([
    [{ maxLength: 1 }, '😀', 'ab'],
    [{ pattern: '^[a-z]+$' }, 'ash', 'Ash'],
    [{ multipleOf: 0.1 }, 0.3, 0.35],
    [{ minItems: 1 }, [0], []],
    [{ exclusiveMaximum: 1 }, 0.9, 1],
    [{ enum: ['ash'] }, 'ash', 'iron'],
  ])('under %j may be %j and not %j', (limit, good, bad) => {
    expect([brokenLimit(good, [limit]), brokenLimit(bad, [limit])]).toEqual([undefined, expect.any(String)]);
  });
});

test.each([
  ['firing', ['Fire a batch', 'Glaze a mug']],
  ['how do I fire a mug', ['Glaze a mug']],
  ['GLAZES', ['Glaze a mug']],
  ['glazi', ['Glaze a mug']],
  ['bat', ['Fire a batch']],
  ['please fire batches', ['Fire a batch']],
  ['wheel', []],
])('a search for %j finds %j', (question, found) => {
  const words = { 'Glaze a mug': 'fir', 'Fire a batch': '' };
  expect(search(question, Object.keys(words), (title) => ({ shown: [title], words: words[title] }))).toEqual(found);
});

describe('addresses', () => {
  const place = (names, taken = [], routeBasePath) =>
    placeSite(
      { catalog: { packs: names.map((name) => ({ name })), pipelines: [] }, recipes: [] },
      { occupies: (path) => taken.includes(path) },
      { baseUrl: '/base/', routeBasePath },
    );

  test('are distinct and plain, whatever the names', () => {
    const names = ['a.b', 'a-b', 'A.B', 'index', '陶', '器', '..', 'x'.repeat(300), `${'x'.repeat(300)}y`];
    const addresses = names.map(place(names).packUrl);
    expect(new Set(addresses).size).toBe(names.length);
    for (const address of addresses) expect(address).toMatch(/^\/base\/packs\/(?!index$)[a-z0-9_-]{1,80}$/);
  });

  test('follow routeBasePath, step aside, and ask for help when there is no room', () => {
    expect(place([], [], '/api/').sectionUrl('packs')).toBe('/base/api/packs');
    expect(['packs', 'health'].map(place([], ['health']).sectionUrl)).toEqual(['/base/packs', '/base/packdocs/health']);
    expect(() => place([], ['packs', 'packdocs/packs'])).toThrow('Set the preset\'s "packdocs.routeBasePath"');
  });

  test("of source come from the remote, without the remote's token", () => {
    const root = createProject({ 'server/kiln.go': '' });
    const commit = commitAll(root);
    execFileSync('git', ['-C', root, 'remote', 'add', 'origin', 'https://x:secret@github.com/acme/pottery.git']);
    expect(sourceLinker(`${root}/server`, {}, {})({ file: 'my kiln.go', line: 3 })).toEqual({
      label: 'my kiln.go:3',
      to: `https://github.com/acme/pottery/blob/${commit}/server/my%20kiln.go#L3`,
    });
  });
});

test("a page's sidebar does not grow with the catalog", () => {
  const names = Array.from({ length: 650 }, (_, index) => index);
  for (const index of [0, 300, 649]) {
    const { links } = neighboursOf(names, index, (name) => name);
    expect(links).toContain(index);
    expect(links).toHaveLength(26);
  }
});

test.each([
  [{ restURL: 'http://h' }, 'The preset has no option "packdocs.restURL". Did you mean "restUrl"?'],
  [{ onDrift: 'ignore' }, 'The preset\'s option "packdocs.onDrift" must be "throw" or "warn".'],
])('the options %j are refused', (options, message) => {
  expect(() => validateOptions(options)).toThrow(message);
});
