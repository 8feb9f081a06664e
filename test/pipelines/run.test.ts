import { expect, test } from 'vitest';
import { findMismatch } from '../../src/pipelines/expect.js';
import { runPipeline } from '../../src/pipelines/run.js';
import { PACKS } from './packs.js';

const ANSWERS = {
  'clay.mix': async ({ clay }) =>
    clay ? { ok: true, output: { lump: `${clay} lump` } } : { ok: false, error: { code: 'dry', message: 'No clay.' } },
  'kiln.fire': async (input) => ({ ok: true, output: input }),
  'shed.open': async () => ({ ok: true, output: { session_id: 's1' } }),
  'shed.read': async (input) => ({ ok: true, output: input }),
  'wheel.spin': () => new Promise(() => {}),
  'wheel.break': () => Promise.reject(new Error('The line is dead.')),
};
const caller = { call: (pack, input) => ANSWERS[pack](input) };
const run = (steps, options = {}) => runPipeline({ steps, inputs: { clay: 'red' }, caller, packs: PACKS, ...options });
const statuses = (steps) => steps.map(({ status }) => status).join(' ');

const mix = { id: 'mix', pack: 'clay.mix', input: { clay: '${{ inputs.clay }}' } };
const fire = { id: 'fire', pack: 'kiln.fire', input: { lump: '${{ steps.mix.output.lump }}' } };

test('feeds each output forward, and reports each start and end', async () => {
  const progress = [];
  const { status, steps } = await run([mix, fire], { onProgress: (state) => progress.push(state) });
  expect(status).toBe('succeeded');
  expect(steps[1]).toMatchObject({ output: { lump: 'red lump' }, finished_at: expect.any(String) });
  expect(progress.map(statuses)).toEqual([
    'running pending',
    'succeeded pending',
    'succeeded running',
    'succeeded succeeded',
  ]);
});

test.each([
  [{ input: {} }, 'dry', 'No clay.', ['pack']],
  [
    { input: { clay: '${{ inputs.sand }}' } },
    'unresolved_reference',
    '${{ inputs.sand }} does not resolve: there is no input "sand".',
    ['input', 'clay'],
  ],
  [
    { expect: { lump: '${{ inputs.clay }}' } },
    'expectation_failed',
    'Expected "lump" to be "red", but it is "red lump".',
    ['expect', 'lump'],
  ],
  [{ expectError: 'dry' }, 'expectation_failed', 'Expected the error "dry", but the call succeeded.', ['expectError']],
  [
    { input: {}, expectError: 'wet' },
    'expectation_failed',
    'Expected the error "wet", but the call failed with "dry": No clay.',
    ['expectError'],
  ],
  [{ pack: 'wheel.break', expectError: 'call_failed' }, 'call_failed', 'The line is dead.', ['pack']],
])('stops at %j', async (change, code, message, at) => {
  const { status, steps, failure } = await run([{ ...mix, ...change }, fire]);
  expect([status, statuses(steps)]).toEqual(['failed', 'failed skipped']);
  expect(failure).toMatchObject({ error: { code, message }, place: { path: ['steps', 0, ...at] } });
});

test('refuses a step that multiplies a large value', async () => {
  const steps = [{ ...fire, input: { labels: Array(5000).fill('<${{ inputs.clay }}>') } }];
  const { failure } = await run(steps, { inputs: { clay: 'x'.repeat(2 ** 22) } });
  expect(failure.error).toEqual({ code: 'too_large', message: expect.stringContaining('limit of 32 MiB') });
});

test('goes on after an expected error', async () => {
  const { status, steps } = await run([{ ...mix, id: 'dry', input: {}, expectError: 'dry' }, mix]);
  expect([status, steps[0].error.code]).toEqual(['succeeded', 'dry']);
});

test('applies expectExample only to the example run', async () => {
  const steps = [{ ...mix, expectExample: { lump: 'blue lump' } }];
  expect((await run(steps)).status).toBe('succeeded');
  expect((await run(steps, { isExample: true })).status).toBe('failed');
});

test('passes a session to the steps that need one, unless they name their own', async () => {
  const step = (id, pack, input = {}) => ({ id, pack, input });
  const { steps } = await run([
    step('a', 'shed.open'),
    step('b', 'kiln.fire'),
    step('c', 'shed.read'),
    step('d', 'shed.read', { _session_id: 'mine' }),
  ]);
  expect(steps.map(({ input }) => input)).toEqual([{}, {}, { _session_id: 's1' }, { _session_id: 'mine' }]);
});

test('is cancelled even while a pack ignores the signal', async () => {
  const controller = new AbortController();
  const running = run([{ id: 'spin', pack: 'wheel.spin', input: {} }, mix], { signal: controller.signal });
  controller.abort();
  const { status, steps } = await running;
  expect([status, statuses(steps)]).toEqual(['cancelled', 'cancelled skipped']);
});

test.each([
  [{ a: { b: 1 } }, { a: { b: 1, c: 2 }, d: 3 }, undefined],
  [{ a: [{ b: 1 }] }, { a: [{ b: 1, c: 2 }] }, undefined],
  [{ a: [] }, { a: [1] }, ['a']],
  [{ a: [1, 2] }, { a: [1, 3] }, ['a', 1]],
  [{ a: null }, {}, ['a']],
  [{ a: 1 }, { a: '1' }, ['a']],
  [{}, 'text', []],
])('expecting %j of %j departs at %j', (expected, actual, path) => {
  expect(findMismatch(expected, actual)?.path).toEqual(path);
});
