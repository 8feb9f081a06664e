import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'libsql';
import { describe, expect, it, vi } from 'vitest';
import { createProject, REPO } from '../support/project.js';
import { deliver, inProcess, SAVE_AND_AUDIT, serverProcess, stalledPipeline, statuses } from './support.js';

const PATIENTLY = { timeout: 60_000, interval: 100 };
const databaseOf = (root) => new Sqlite(join(root, '.packdocs/pipelines.db'));
const runsOf = async (server) => (await server.call('pipeline-run-list', { limit: 1000 })).runs;

describe('across kill -9', () => {
  it('a schedule goes on, with one run for all that it missed, and two servers fire each time once', async () => {
    const root = createProject();
    const first = await serverProcess(root);
    const { id } = await first.call('pipeline-create', SAVE_AND_AUDIT);
    await first.call('pipeline-trigger-create', { id, kind: 'cron', schedule: '* * * * * *', inputs: { note: 'x' } });
    await vi.waitUntil(async () => (await runsOf(first)).some(({ status }) => status === 'succeeded'), PATIENTLY);
    await first.kill();
    const killed = new Date().toISOString();
    await sleep(4000);
    const restarted = new Date().toISOString();

    const servers = await Promise.all([serverProcess(root), serverProcess(root)]);
    const timesDue = async () =>
      (await runsOf(servers[0])).filter((run) => run.created_at > killed).map((run) => run.started_by.scheduled_for);
    await vi.waitUntil(async () => (await timesDue()).length >= 4, PATIENTLY);
    const times = await timesDue();
    expect(times.filter((time) => time < restarted)).toHaveLength(1);
    expect(new Set(times).size).toBe(times.length);
    await Promise.all(servers.map(({ kill }) => kill()));
  });

  it('a delivery needs no token, is kept once it is answered, and is not run twice', async () => {
    const [root, env] = [createProject(), { PACKDOCS_TOKEN: 'glaze' }];
    const first = await serverProcess(root, env);
    const { id } = await first.call('pipeline-create', SAVE_AND_AUDIT);
    const settings = { id, kind: 'github', events: ['*'], inputs: { note: '${{ event.ref }}' } };
    const trigger = await first.call('pipeline-trigger-create', settings);
    const send = ({ url }, delivery) => deliver(url, trigger, { ref: 'main' }, { 'X-GitHub-Delivery': delivery });
    const { run_id } = await send(first, 'one');
    await first.kill();

    const second = await serverProcess(root, env);
    expect(await send(second, 'one')).toEqual({ code: 200, status: 'repeated', run_id });
    const run = await second.finished(run_id);
    expect([run.inputs.note, run.status]).toEqual(['main', 'succeeded']);
    expect((await second.finished((await send(second, 'two')).run_id)).status).toBe('succeeded');
    expect(await runsOf(second)).toHaveLength(2);
  });
});

describe("a delivery's run that is cut off in a step", () => {
  async function stalledIn(server) {
    const stall = await stalledPipeline();
    const [before, stalled, after] = stall.definition.steps;
    const steps = [before, stalled, { ...after, input: { content: '${{ steps.before.output.artifact_key }}' } }];
    const { id } = await server.call('pipeline-create', { ...stall.definition, steps });
    const trigger = await server.call('pipeline-trigger-create', { id, kind: 'github', events: ['push'] });
    const { run_id } = await deliver(server.url, trigger, {});
    await stall.stalled;
    return { ...stall, run_id };
  }

  it.each(['SIGKILL', 'SIGTERM'])('by %s goes on from that step, on one of the other servers', async (signal) => {
    const root = createProject();
    const first = await serverProcess(root);
    const { run_id, refuseFromNowOn } = await stalledIn(first);
    const [one, other] = await Promise.all([inProcess({}, { root }), inProcess({}, { root })]);
    refuseFromNowOn();
    await first.kill(signal);

    const run = await one.finished(run_id);
    expect(statuses(run)).toEqual(['succeeded', 'succeeded', 'succeeded', 'succeeded']);
    expect(run.steps.map(({ retries }) => retries)).toEqual([undefined, 1, undefined]);
    expect(run.steps[2].input.content).toBe(run.steps[0].output.artifact_key);
    expect([(await other.call('artifact.list')).count, (await runsOf(other)).length]).toEqual([2, 1]);
    await expect.poll(() => readdirSync(join(root, '.packdocs/locks')), PATIENTLY).toEqual([]);
  });

  it('three times has failed, and says where', async () => {
    const root = createProject();
    const first = await serverProcess(root);
    const { run_id, requests } = await stalledIn(first);
    await first.kill();
    for (const attempt of [2, 3]) {
      const { registry } = await inProcess({}, { root });
      await vi.waitUntil(() => requests() === attempt, PATIENTLY);
      await registry.close();
    }
    const run = await (await inProcess({}, { root })).finished(run_id);
    expect([statuses(run), requests()]).toEqual([['failed', 'succeeded', 'failed', 'skipped'], 3]);
    expect(run.error).toEqual({ code: 'interrupted', message: expect.stringContaining('during step "stall"') });
  });
});

describe('a run that its server left', () => {
  /** No kill can be timed to fall between two writes, so a finished run is wound back to that moment. */
  async function leftAs(status, stepStatuses, cause) {
    const { root, start, finished, registry } = await inProcess();
    const { run_id, steps } = await finished((await start(SAVE_AND_AUDIT, { note: 'x' })).run_id);
    await registry.close();
    const database = databaseOf(root);
    database
      .prepare('UPDATE runs SET status = ?, finished_at = NULL, started_by = ?')
      .run([status, JSON.stringify(cause)]);
    for (const [position, { id, pack }] of steps.entries()) {
      const record = JSON.stringify({ id, pack, status: stepStatuses[position] });
      database.prepare('UPDATE steps SET record = ? WHERE position = ?').run([record, position]);
    }
    const servers = await Promise.all([inProcess({}, { root }), inProcess({}, { root })]);
    return { run: await servers[0].finished(run_id), stored: (await servers[1].call('artifact.list')).count };
  }

  it('before its first step is taken over, once, if a trigger started it', async () => {
    const { run, stored } = await leftAs('pending', ['pending', 'pending'], { kind: 'cron', trigger_id: 't' });
    expect([statuses(run), stored]).toEqual([['succeeded', 'succeeded', 'succeeded'], 2]);
  });

  it.each(['manual', 'cron'])('between two steps has failed, and says where (%s)', async (kind) => {
    const { run } = await leftAs('running', ['succeeded', 'pending'], { kind });
    expect(statuses(run)).toEqual(['failed', 'succeeded', 'skipped']);
    expect(run.error.message).toBe('The run was interrupted: its server stopped before step "audit".');
  });
});

describe('a database that version 0.1.0 wrote', () => {
  const fixture = (name) => readFileSync(join(REPO, 'test/fixtures/released-registry', name));
  const { pipeline, runs } = JSON.parse(fixture('answers.json'));
  const project = () => createProject({ '.packdocs/pipelines.db': fixture('pipelines.db') });

  it('gives the answers that it gave then, also to two servers that open it at once, and takes triggers', async () => {
    const root = project();
    const [one, other] = await Promise.all([serverProcess(root), serverProcess(root)]);
    expect(await one.call('pipeline-get', { id: pipeline.id })).toMatchObject(pipeline);
    for (const run of runs) expect(await other.call('pipeline-run-status', { run_id: run.run_id })).toMatchObject(run);
    expect((await runsOf(one)).map(({ pipeline_name }) => pipeline_name)).toEqual(['Deleted', 'Kept 🏺', 'Kept 🏺']);
    const settings = { id: pipeline.id, kind: 'github', events: ['push'], inputs: { note: 'clay' } };
    const { run_id } = await deliver(other.url, await one.call('pipeline-trigger-create', settings), {});
    expect((await one.finished(run_id)).status).toBe('succeeded');
  });

  it('stays as it was where the upgrade fails half-way', async () => {
    const root = project();
    const database = databaseOf(root);
    database.exec('CREATE TABLE deliveries (x)');
    await expect(inProcess({}, { root })).rejects.toThrow('deliveries already exists');
    expect(database.prepare('PRAGMA user_version').get().user_version).toBe(1);
    database.exec('DROP TABLE deliveries');
    expect(await runsOf(await inProcess({}, { root }))).toHaveLength(3);
  });
});
