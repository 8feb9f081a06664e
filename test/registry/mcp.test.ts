import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OldTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import Sqlite from 'libsql';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/base/limits.js';
import { BIN, commitAll, createProject, packdocs } from '../support/project.js';
import {
  connect,
  inProcess,
  KILN_DOCS,
  overHttp,
  overStdio,
  SAVE_AND_AUDIT,
  stalledPipeline,
  statuses,
} from './support.js';

const IDENTITY = { name: 'test', version: '1' };
const FILES = {
  ...KILN_DOCS,
  'packdocs.config.yaml': 'snapshot: tools.json\nreference: generated',
  'tools.json': { tools: [{ name: 'kiln.fire', inputSchema: {} }] },
};

async function viaHttp(Transport, client) {
  const { url, root } = await overHttp(FILES);
  return { root, ...(await connect(new Transport(new URL('/mcp', url)), client)) };
}

const CLIENTS = {
  'over stdio': async (root = createProject(FILES)) => ({ root, ...(await overStdio(root)) }),
  'over HTTP': () =>
    viaHttp(StreamableHTTPClientTransport, new Client(IDENTITY, { versionNegotiation: { mode: 'auto' } })),
  'of version 1, over HTTP': () => viaHttp(OldTransport, new OldClient(IDENTITY)),
};

describe.each(Object.keys(CLIENTS))('the official client %s', (name) => {
  it('drives the packs and the pipeline tools', async () => {
    const { call, failure, finished, tools, root } = await CLIENTS[name]();
    const commit = commitAll(root);
    const passes = async (audit, expected) => expect((await call(audit, { expected })).all_present).toBe(true);
    expect(tools.find((tool) => tool.name === 'artifact.get')).toMatchObject({
      inputSchema: { required: ['artifact_key'] },
      outputSchema: { type: 'object' },
      annotations: { readOnlyHint: true },
      _meta: { 'packdocs/pack': { kind: 'pack', errors: expect.arrayContaining(['not_found']) } },
    });
    for (const tool of tools) expect((await failure(tool.name, { nonsense: 1 })).code).toBe('invalid_input');

    const { results } = await call('docs.search', { query: 'celadon oxygen' });
    expect((await call('docs.read', { file: results[0].file })).title).toBe('Glazes');
    expect((await call('docs.check')).ok).toBe(true);
    await passes('content.verify_grounded', (await call('content.ground', { text: 'Celadon turns green.' })).citations);
    const clone = await call('repo.fetch', { url: '.' });
    await passes('repo.verify_clone', [{ ...clone, commit }]);
    const { content } = await call('fs.read', { _session_id: clone.session_id, path: 'README.md' });
    await passes('artifact.verify_manifest', [await call('artifact.put', { content })]);

    const { id } = await call('pipeline-create', SAVE_AND_AUDIT);
    expect((await call('pipeline-list')).pipelines[0]).toMatchObject({ id, builtin: false, ...SAVE_AND_AUDIT });
    const note = '"}] ${{ inputs.filename }} \0';
    const started = await call('pipeline-run', { id, inputs: { note } });
    expect(started.status).toBe('pending');
    expect(statuses(await finished(started.run_id))).toEqual(['succeeded', 'succeeded', 'succeeded']);
    expect((await call('pipeline-cancel', { run_id: started.run_id })).status).toBe('succeeded');
    expect((await call('pipeline-get', { id })).runs).toMatchObject([{ run_id: started.run_id }]);
    await call('pipeline-delete', { id });
    expect((await failure('pipeline-get', { id })).code).toBe('not_found');
    const again = await finished((await call('pipeline-rerun', { run_id: started.run_id })).run_id);
    expect(again).toMatchObject({ definition: SAVE_AND_AUDIT, inputs: { note, filename: 'note.md' } });
    expect((await call('artifact.get', { artifact_key: again.steps[0].output.artifact_key })).content).toBe(note);
    await passes('pipeline.verify_completed', [started, again.run_id]);
    expect((await call('artifact.list')).count).toBe(3);
  });
});

describe('a server process', () => {
  it('keeps all that it acknowledged through kill -9, and its run fails only then', async () => {
    const root = createProject();
    const server = await overStdio(root);
    const done = await server.finished((await server.start(SAVE_AND_AUDIT, { note: 'kept' })).run_id);
    const { definition, stalled } = await stalledPipeline();
    const { id, run_id } = await server.start(definition);
    await stalled;
    const neighbour = await inProcess({}, { root });
    expect(statuses(await neighbour.call('pipeline-run-status', { run_id }))).toEqual([
      'running',
      'succeeded',
      'running',
      'pending',
    ]);
    const last = await server.call('artifact.put', { content: 'last' });
    await server.kill('SIGKILL');

    const { call } = await overStdio(root);
    const interrupted = await call('pipeline-run-status', { run_id });
    expect(statuses(interrupted)).toEqual(['failed', 'succeeded', 'failed', 'skipped']);
    expect(interrupted.error).toEqual({ code: 'interrupted', message: expect.stringContaining('during step "stall"') });
    expect(await call('pipeline-run-status', { run_id: done.run_id })).toEqual(done);
    expect(await call('pipeline-get', { id })).toMatchObject(definition);
    const expected = [last, done.steps[0].output, interrupted.steps[0].output];
    expect((await call('artifact.verify_manifest', { expected })).verified).toEqual(expected);
  });

  it('leaves no git and no half-made clone after Ctrl-C', async () => {
    const root = createProject();
    const server = await overStdio(root);
    const { definition, stalled, hungUp } = await stalledPipeline();
    const { run_id } = await server.start(definition);
    await stalled;
    await server.kill('SIGINT');
    await hungUp;
    expect(readdirSync(join(root, '.packdocs/sessions'))).toEqual([]);
    expect((await (await inProcess({}, { root })).finished(run_id)).error.code).toBe('interrupted');
  });

  it('loses nothing of 50 runs at once, shared with a second server', async () => {
    const root = createProject();
    const servers = await Promise.all([overStdio(root), overStdio(root)]);
    const notes = Array.from({ length: 50 }, (_, index) => `note ${index}`);
    const stored = notes.map(async (note, index) => {
      const [starter, watcher] = index % 2 ? servers : servers.toReversed();
      const run = await watcher.finished((await starter.start(SAVE_AND_AUDIT, { note })).run_id);
      expect(run.status).toBe('succeeded');
      return (await watcher.call('artifact.get', { artifact_key: run.steps[0].output.artifact_key })).content;
    });
    expect(await Promise.all(stored)).toEqual(notes);
    expect((await servers[0].call('artifact.list')).count).toBe(50);
  });

  it('carries the largest artifact both ways, and outlives a larger one', async () => {
    const { call, failure } = await overStdio(createProject());
    const content = 'x'.repeat(LIMITS.artifactBytes);
    expect((await failure('artifact.put', { content: content + content })).code).toBe('invalid_input');
    const { artifact_key } = await call('artifact.put', { content });
    expect((await call('artifact.get', { artifact_key })).content).toHaveLength(content.length);
  });

  it('refuses a database of a newer version, and leaves it as it is', async () => {
    const root = createProject({ '.packdocs/pipelines.db': '' });
    const file = join(root, '.packdocs/pipelines.db');
    new Sqlite(file).exec('PRAGMA user_version = 99');
    const before = readFileSync(file);
    const { code, stderr } = await packdocs(root, ['serve']);
    expect({ code, stderr }).toEqual({
      code: 2,
      stderr: expect.stringMatching(/^packdocs: .*pipelines\.db .*version 99.*\n$/),
    });
    expect(readFileSync(file)).toEqual(before);
  });
});

it("answers a call of an unknown tool with the protocol's error", async () => {
  const { client } = await overStdio(createProject());
  await expect(client.callTool({ name: 'artifact.putt', arguments: {} })).rejects.toMatchObject({
    code: -32602,
    message: expect.stringContaining('Did you mean "artifact.put"?'),
  });
});

it('answers the requests of a script that closes its input at once', () => {
  const messages = [
    { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: IDENTITY } },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name: 'artifact.put', arguments: { content: 'clay' } } },
  ];
  const input = messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join('');
  const replies = execFileSync(process.execPath, [BIN, 'serve'], { cwd: createProject(), input, encoding: 'utf8' });
  expect(JSON.parse(replies.split('\n')[1])).toMatchObject({ id: 2, result: { structuredContent: { size: 4 } } });
});
