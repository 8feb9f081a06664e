import { spawn } from 'node:child_process';
import { createHmac, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, expect, vi } from 'vitest';
import { serveOverHttp } from '../../src/registry/http/server.js';
import { openRegistry } from '../../src/registry/registry.js';
import { BIN, createProject } from '../support/project.js';

const cleanups = [];
afterAll(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));

// git must reach the test's own servers directly.
process.env.no_proxy = '127.0.0.1';

export const KILN_DOCS = {
  'README.md': '# Kiln\n\nThe kiln fires clay pots at twelve hundred degrees.\n',
  'docs/glaze.md':
    '---\ntitle: Glazes\n---\n\nAbout glazes.\n\n## Celadon 🍵\n\nCeladon turns green\nwhen the oxygen is reduced.\n\n' +
    '```sh\n# not a heading\nmix celadon\n```\n',
};

export const SAVE_AND_AUDIT = {
  name: 'Save and audit',
  inputs: { note: { type: 'string' }, filename: { type: 'string', default: 'note.md' } },
  steps: [
    { id: 'save', pack: 'artifact.put', input: { content: '${{ inputs.note }}', filename: '${{ inputs.filename }}' } },
    {
      id: 'audit',
      pack: 'artifact.verify_manifest',
      input: { expected: ['${{ steps.save.output.artifact_key }}'] },
      expect: { all_present: true },
    },
  ],
};

/** `attempt` gives `{ output }` or `{ error: { code, message } }`. */
function callsOver(attempt) {
  async function call(name, input = {}) {
    const { output, error } = await attempt(name, input);
    if (error) throw new Error(`${name} failed with ${error.code}: ${error.message}`);
    return output;
  }
  const runUntil = (run_id, condition) =>
    vi.waitUntil(
      async () => {
        const run = await call('pipeline-run-status', { run_id });
        return condition(run) && run;
      },
      { timeout: 90_000, interval: 50 },
    );
  const finished = (run_id) => runUntil(run_id, (run) => run.finished_at);
  return {
    call,
    runUntil,
    finished,
    async failure(name, input = {}) {
      const { error } = await attempt(name, input);
      expect(error, `${name} should fail on ${JSON.stringify(input).slice(0, 200)}`).toBeDefined();
      return error;
    },
    async start(definition, inputs = {}) {
      const { id } = await call('pipeline-create', definition);
      return { id, ...(await call('pipeline-run', { id, inputs })) };
    },
  };
}

/** The registry in this process, over a new project unless `root` is given. */
export async function inProcess(files = {}, options = {}) {
  const root = options.root ?? createProject(files);
  const registry = await openRegistry({ root, ...options });
  cleanups.push(() => registry.close());
  const data = options.data ?? join(root, '.packdocs');
  return { root, data, registry, ...callsOver((name, input) => registry.call(name, input)) };
}

export async function overHttp(files = {}, options = {}) {
  const project = await inProcess(files);
  const { url, close } = await serveOverHttp(project.registry, { port: 0, host: '127.0.0.1', ...options });
  cleanups.push(close);
  return { ...project, url };
}

export async function rest(url, method, path, body, headers) {
  const text = typeof body === 'object' ? JSON.stringify(body) : body;
  const response = await fetch(`${url}/api/v1${path}`, { method, body: text, headers });
  return { status: response.status, body: await response.json() };
}

/** `packdocs serve --http` in a process of its own. */
export async function serverProcess(root, env = {}) {
  const child = spawn(process.execPath, [BIN, 'serve', '--root', root, '--http', '0'], {
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'exit');
  const kill = (signal = 'SIGKILL') => (child.kill(signal), exited);
  cleanups.push(kill);
  const [line] = await once(createInterface(child.stderr), 'line');
  const [url] = /http:\S+/.exec(line);
  const headers = env.PACKDOCS_TOKEN ? { Authorization: `Bearer ${env.PACKDOCS_TOKEN}` } : {};
  const calls = callsOver(async (name, input) => {
    const { status, body } = await rest(url, 'POST', `/packs/${name}`, input, headers);
    return status === 200 ? { output: body } : { error: { code: body.error, message: body.message } };
  });
  return { url, kill, ...calls };
}

/** Posts to a webhook as GitHub does. The signature is made here, and not by the library that checks it. */
export async function deliver(url, { path, secret }, event, headers = {}) {
  const body = typeof event === 'string' ? event : JSON.stringify(event);
  const response = await fetch(url + path, {
    method: 'POST',
    body,
    headers: {
      'X-GitHub-Event': 'push',
      'X-GitHub-Delivery': randomUUID(),
      'X-Hub-Signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
      ...headers,
    },
  });
  return { code: response.status, ...(await response.json()) };
}

/** Lists the tools first, so that the client holds each result to its output schema. */
export async function connect(transport, client = new Client({ name: 'test', version: '1' })) {
  await client.connect(transport);
  cleanups.push(() => client.close());
  const { tools } = await client.listTools();
  const calls = callsOver(async (name, input) => {
    const { isError, structuredContent, content } = await client.callTool({ name, arguments: input });
    if (!isError) return { output: structuredContent };
    const { error: code, message } = JSON.parse(content[0].text);
    return { error: { code, message } };
  });
  return { client, tools, ...calls };
}

export async function overStdio(root) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN, 'serve', '--root', root],
    env: { no_proxy: process.env.no_proxy },
  });
  const connection = await connect(transport);
  async function kill(signal) {
    const closed = new Promise((resolve) => (connection.client.onclose = resolve));
    process.kill(transport.pid, signal);
    await closed;
  }
  return { ...connection, kill };
}

/** A pipeline whose second step clones from a server that answers nothing until it is told to refuse. */
export async function stalledPipeline() {
  let requests = 0;
  const server = createServer(() => (requests += 1));
  const request = once(server, 'request');
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanups.push(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/kiln.git`;
  const steps = [
    { id: 'before', pack: 'artifact.put', input: { content: 'before' } },
    { id: 'stall', pack: 'repo.fetch', input: { url }, expectError: 'repo_failed' },
    { id: 'after', pack: 'artifact.put', input: { content: 'after' } },
  ];
  return {
    definition: { name: 'Stalled', steps },
    stalled: request,
    requests: () => requests,
    refuseFromNowOn: () => server.on('request', (_, response) => response.writeHead(404).end()),
    hungUp: request.then(([{ socket }]) => new Promise((resolve) => socket.on('close', resolve))),
    release: () => request.then(([, response]) => response.writeHead(404).end()),
  };
}

export const statuses = (run) => [run.status, ...run.steps.map((step) => step.status)];
