import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { nextTime } from '../../src/registry/triggers/schedule.js';
import { deliver, inProcess, overHttp, rest, SAVE_AND_AUDIT, stalledPipeline } from './support.js';

const PATIENTLY = { timeout: 60_000, interval: 100 };
const NIGHTLY = { kind: 'cron', schedule: '0 3 * * *', inputs: { note: 'x' } };
const ON_PUSH = { kind: 'github', events: ['push'], inputs: { note: '${{ event.head.message }}' } };

async function withTrigger(settings, definition = SAVE_AND_AUDIT) {
  const server = await overHttp();
  const { id } = await server.call('pipeline-create', definition);
  const { status, body: trigger } = await rest(server.url, 'POST', `/pipelines/${id}/triggers`, settings);
  expect(status).toBe(201);
  const runs = async () => (await server.call('pipeline-run-list')).runs;
  return { ...server, id, trigger, runs, send: (...args) => deliver(server.url, trigger, ...args) };
}

describe('saving a trigger', () => {
  it.each([
    [{ ...NIGHTLY, schedule: '61 * * * *' }, 'Invalid value for minute: 61.'],
    [{ ...NIGHTLY, schedule: '0 3 * *' }, 'must have five fields'],
    [{ ...NIGHTLY, schedule: '0 0 3 * * * 2099' }, 'must have five fields'],
    [{ ...NIGHTLY, schedule: '2099-01-01T00:00:00' }, 'must have five fields'],
    [{ ...NIGHTLY, schedule: '0 0 30 2 *' }, 'never comes due'],
    [{ ...NIGHTLY, schedule: undefined }, 'needs "schedule"'],
    [{ ...NIGHTLY, timezone: 'Europe/Berln' }, 'is no time zone'],
    [{ ...NIGHTLY, events: ['push'] }, 'has no "events"'],
    [{ ...NIGHTLY, inputs: {} }, 'The input "note" is required.'],
    [{ ...NIGHTLY, inputs: { note: 1 } }, 'must be string'],
    [{ ...NIGHTLY, inputs: ON_PUSH.inputs }, 'a schedule has nothing to refer to'],
    [{ ...ON_PUSH, events: ['Push'] }, 'as GitHub names it'],
    [{ ...ON_PUSH, events: ['ping'] }, 'starts no run'],
    [{ ...ON_PUSH, inputs: { ...ON_PUSH.inputs, filname: 'a' } }, 'Did you mean "filename"?'],
    [{ ...ON_PUSH, inputs: { note: '${{ evnt.ref }}' } }, 'reads only ${{ event.field }}'],
    [{ ...ON_PUSH, inputs: {} }, 'The input "note" is required.', { inputs: undefined }],
    [
      { ...ON_PUSH, inputs: { note: 'n${{ event.n }}' } },
      'gives a string',
      { inputs: { ...SAVE_AND_AUDIT.inputs, note: { type: ['object'] } }, steps: [{ id: 'a', pack: 'artifact.list' }] },
    ],
  ])('refuses %j', async (settings, words, changes = {}) => {
    const { call, failure } = await inProcess();
    const { id } = await call('pipeline-create', { ...SAVE_AND_AUDIT, ...changes });
    expect(await failure('pipeline-trigger-create', { id, ...settings })).toEqual({
      code: 'invalid_input',
      message: expect.stringContaining(words),
    });
    expect((await call('pipeline-trigger-list')).triggers).toEqual([]);
  });

  it('gives the secret once, and a trigger goes when it or its pipeline is deleted', async () => {
    const { url, id, call, trigger, send } = await withTrigger(ON_PUSH);
    const nightly = await call('pipeline-trigger-create', { id, ...NIGHTLY, timezone: 'Asia/Tokyo' });
    const { secret, ...listed } = trigger;
    expect([secret.length, nightly.next_run_at]).toEqual([64, expect.stringMatching(/T18:00:00/)]);
    expect((await rest(url, 'GET', `/triggers?pipeline=${id}`)).body).toEqual({ triggers: [nightly, listed] });
    expect((await rest(url, 'DELETE', `/triggers/${trigger.trigger_id}`)).status).toBe(200);
    expect((await rest(url, 'DELETE', `/triggers/${trigger.trigger_id}`)).status).toBe(404);
    expect((await send({})).code).toBe(404);
    await call('pipeline-delete', { id });
    expect((await rest(url, 'GET', '/triggers')).body).toEqual({ triggers: [] });
  });
});

describe('a schedule', () => {
  it.each([
    ['is skipped', '2026-03-28T12:00Z', ['2026-03-29T01:00', '2026-03-30T00:30']],
    ['is repeated', '2026-10-24T12:00Z', ['2026-10-25T00:30', '2026-10-26T01:30']],
  ])('comes due once where its time %s by the clocks', (_what, from, times) => {
    const next = (after) => nextTime({ schedule: '30 2 * * *', timezone: 'Europe/Berlin' }, new Date(after));
    expect([next(from), next(next(from))].map((time) => time.slice(0, 16))).toEqual(times);
  });

  it('does not overlap its own run, and goes on after it', async () => {
    const { definition, stalled, release } = await stalledPipeline();
    const { call, runs } = await withTrigger({ kind: 'cron', schedule: '* * * * * *' }, definition);
    await stalled;
    const nextRun = async () => Date.parse((await call('pipeline-trigger-list')).triggers[0].next_run_at);
    const first = await nextRun();
    await vi.waitUntil(async () => (await nextRun()) >= first + 2000, PATIENTLY);
    expect(await runs()).toHaveLength(1);
    await release();
    await vi.waitUntil(async () => (await runs()).length === 2, PATIENTLY);
  });
});

describe('a webhook', () => {
  it('starts a run whose inputs are data, from the very bytes that were signed', async () => {
    const { send, finished, trigger } = await withTrigger(ON_PUSH);
    const body = '{ "head" : { "message": "\\u00e9 🏺 ${{ inputs.filename }}" } }\n';
    const receipt = await send(body, { 'X-GitHub-Delivery': 'one' });
    expect(receipt).toMatchObject({ code: 202, status: 'started' });
    expect(await finished(receipt.run_id)).toMatchObject({
      status: 'succeeded',
      steps: [{ input: { content: 'é 🏺 ${{ inputs.filename }}' } }, {}],
      started_by: { kind: 'github', trigger_id: trigger.trigger_id, event: 'push', delivery: 'one' },
    });
  });

  it('takes a form, and starts one run for a delivery that comes several times at once', async () => {
    const { send, runs } = await withTrigger(ON_PUSH);
    const form = new URLSearchParams({ payload: '{"head":{"message":"a & b"}}' }).toString();
    const receipts = await Promise.all([1, 2, 3].map(() => send(form, { 'X-GitHub-Delivery': 'one' })));
    expect(receipts.map(({ code }) => code).sort()).toEqual([200, 200, 202]);
    expect((await runs()).map(({ run_id }) => run_id)).toEqual([...new Set(receipts.map(({ run_id }) => run_id))]);
  });

  it('starts nothing for a ping, another event, a wrong signature or a body that does not fit', async () => {
    const { url, send, runs, call, trigger } = await withTrigger(ON_PUSH);
    const push = { head: { message: 'x' } };
    for (const event of ['ping', 'issues']) {
      expect(await send({}, { 'X-GitHub-Event': event })).toMatchObject({ code: 200, status: 'ignored' });
    }
    for (const signature of ['', 'sha256=00']) {
      expect((await send(push, { 'X-Hub-Signature-256': signature })).code).toBe(401);
    }
    expect((await deliver(url, { ...trigger, secret: 'other' }, push, { 'X-GitHub-Event': 'ping' })).code).toBe(401);
    for (const body of ['{', { head: { message: 1 } }, {}]) expect((await send(body)).code).toBe(400);
    expect((await call('pipeline-trigger-list')).triggers[0].last_error).toContain('the event has no "head"');
    expect(await runs()).toEqual([]);
  });

  it('is reached under any host name, and an unknown one makes no data folder', async () => {
    const { url, data } = await overHttp();
    const status = await new Promise((resolve) => {
      const options = { method: 'POST', headers: { Host: 'kiln.example' }, agent: false };
      request(`${url}/hooks/x`, options, (response) => resolve(response.resume().statusCode)).end('{}');
    });
    await sleep(300);
    expect([status, existsSync(data)]).toEqual([404, false]);
  });
});
