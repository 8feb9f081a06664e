import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { placeSite } from '../../plugins/pages/site-map.js';
import { validateOptions } from '../../plugins/preset/options.js';
import { outputIn } from '../../plugins/theme/Packdocs/recipe/answers.js';
import { curlCall, fillIn, promptText } from '../../plugins/theme/Packdocs/recipe/calls.js';
import { valueOf } from '../../plugins/theme/Packdocs/recipe/inputs.js';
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

describe('calls', () => {
  test('a shell hands curl the exact input, whatever it holds', () => {
    const text = fc.string({ unit: fc.constantFrom(...`'"\\$\`!\n\0\u009b\u202e {}()a陶`) });
    const inputs = fc.sample(fc.dictionary(text, text, { noNullPrototype: true }), { seed: 1, numRuns: 100 });
    const script = inputs.map((input) => curlCall("http://h/it's", 'a b', input)).join('\n');
    const printed = execFileSync('sh', { input: `curl() { printf '%s\\0' "$8"; }\n${script}` }).toString();
    expect(
      printed
        .split('\0')
        .slice(0, -1)
        .map((body) => JSON.parse(body)),
    ).toEqual(inputs);
    expect(script).not.toMatch(/[\u009b\u202e]/);
  });

  test('keep the type of a value, never scan it again, and leave what is not known yet', () => {
    expect(fillIn(STEPS[0].input, { inputs: { grams: 4 }, outputs: {} })).toEqual({ grams: 4 });
    expect(fillIn(STEPS[1].input, { inputs: { grams: '${{ inputs.grams }}!' }, outputs: {} })).toEqual({
      trays: ['${{ steps.mix.output.batch.id }}'],
      label: '${{ inputs.grams }}! g',
    });
  });

  test('a prompt is followed by the inputs that it does not mention', () => {
    const view = { title: 'I want a mug', steps: STEPS };
    expect(promptText({ ...view, prompt: 'Mix ${{ inputs.grams }} g.' }, { grams: 4, hue: 'ash' })).toBe(
      'Mix 4 g.\n\nhue: "ash"',
    );
    expect(promptText(view, {})).toBe('I want a mug\n\nCall pot.mix, then pot.fire.');
  });

  const output = { batch: { id: 7 } };
  test.each([
    ['the output alone', output, output],
    ['a JSON-RPC reply', { jsonrpc: '2.0', result: { structuredContent: output } }, output],
    ['an envelope in a text block', { content: [{ text: JSON.stringify({ data: output }) }] }, output],
    ['an error', { error: 'no_clay' }, undefined],
  ])('a pasted answer may be %s', (_name, answer, found) => {
    expect(outputIn(JSON.stringify(answer), 'mix', { steps: STEPS, envelope: ['data'] })).toEqual(found);
  });

  test("an edit must be of the input's type", () => {
    const drafts = ['12', '1.5', '"12"', '1x', ''];
    expect(drafts.map((draft) => valueOf({ types: ['integer'], value: 1 }, draft))).toEqual([12, ...Array(4)]);
    expect(valueOf({ types: ['string'], value: 'a' }, '12')).toBe('12');
  });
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
    expect(place([], [], '/api/').sections.packs).toBe('/base/api/packs');
    expect(place([], ['health']).sections).toMatchObject({ packs: '/base/packs', health: '/base/packdocs/health' });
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
