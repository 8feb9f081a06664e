import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { McpServer as OldMcpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { LIMITS } from '../../src/base/limits.js';
import { inlineConfig } from '../../src/config/load.js';
import { connect, listCatalog } from '../../src/mcp/index.js';
import { createProject, REPO } from '../support/project.js';
import { configWith, officialServer } from './support.js';

const TOKEN = 'tok-glaze-4711';
const names = ({ packs }) => packs.map(({ name }) => name);
afterEach(() => vi.unstubAllEnvs());

function pottery(Server) {
  const server = new Server({ name: 'pottery', version: '1.0.0' });
  server.registerTool('kiln.fire', { inputSchema: z.object({ heat: z.number() }) }, ({ heat }) => ({
    content: [{ type: 'text', text: JSON.stringify({ heat }) }],
  }));
  return server;
}

/** Serves on loopback until the test ends, and refuses any request without the token. */
async function configOf(listener, token = TOKEN) {
  const server = createServer((request, response) =>
    request.headers.authorization === `Bearer ${TOKEN}` ? listener(request, response) : response.writeHead(401).end(),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  vi.stubEnv('KILN_PORT', String(server.address().port));
  vi.stubEnv('KILN_TOKEN', token);
  const headers = { Authorization: 'Bearer ${KILN_TOKEN}' };
  return inlineConfig(REPO, { server: { url: 'http://127.0.0.1:${KILN_PORT}/mcp', headers } });
}

async function expectPottery(config) {
  const connection = await connect(config);
  onTestFinished(() => connection.close());
  expect(names(connection.catalog)).toEqual(['kiln.fire']);
  expect(await connection.call('kiln.fire', { heat: 900 })).toEqual({ ok: true, output: { heat: 900 } });
}

describe('over stdio', () => {
  test('lists server-memory', async () => {
    const catalog = await listCatalog(inlineConfig(createProject(), { server: { command: officialServer('memory') } }));
    expect(names(catalog)).toEqual(expect.arrayContaining(['create_entities', 'read_graph', 'search_nodes']));
    expect(catalog.packs.find(({ name }) => name === 'search_nodes')).toMatchObject({
      kind: 'tool',
      input: { required: ['query'] },
      annotations: { readOnlyHint: true },
    });
  });

  test('lists server-filesystem', async () => {
    const server = { command: officialServer('filesystem', '${scratch}') };
    const catalog = await listCatalog(inlineConfig(createProject(), { server }));
    expect(names(catalog)).toEqual(expect.arrayContaining(['read_text_file', 'write_file', 'list_directory']));
    expect(catalog.unresolved).toEqual([]);
  });

  test.each(['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25'])('speaks revision %s', async (revision) => {
    const methods = `{ 'tools/list': () => ({ tools: [tool('kiln.fire')] }), 'tools/call': (call) => text(call.arguments) }`;
    await expectPottery(configWith(`serve(${methods}, '${revision}')`));
  });

  test('speaks revision 2026-07-28, which has no initialize', async () => {
    await expectPottery(inlineConfig(REPO, { server: { command: ['node', 'test/mcp/servers/modern.mjs'] } }));
  });

  test('prefers that revision on a server of both eras, whose tasks need it', async () => {
    await expectPottery(inlineConfig(REPO, { server: { command: ['node', 'test/mcp/servers/both-eras.mjs'] } }));
  });

  test.each([
    ['dies', 'process.exit(1)'],
    ['falls silent', 'new Promise(() => {})'],
  ])('starts a server anew that %s at the probe, and probes it only once', async (_title, reaction) => {
    const config = configWith(
      `import { appendFileSync } from 'node:fs';
      const discover = () => (appendFileSync('probes', '.'), ${reaction});
      serveTools({ 'kiln.fire': text }, { methods: { 'server/discover': discover } })`,
      { timeout: 8 },
    );
    await expectPottery(config);
    await expectPottery(config);
    expect(readFileSync(join(config.root, 'probes'), 'utf8')).toBe('.');
  });
});

describe('over HTTP, with a token on every request', () => {
  test('Streamable HTTP with a session, which it ends', async () => {
    const onsessionclosed = vi.fn();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => 'one', onsessionclosed });
    await pottery(OldMcpServer).connect(transport);
    const config = await configOf((request, response) => transport.handleRequest(request, response));
    expect(names(await listCatalog(config))).toEqual(['kiln.fire']);
    expect(onsessionclosed).toHaveBeenCalledWith('one');
  });

  test.each([
    ['old and new revisions', 'stateless'],
    ['revision 2026-07-28 only', 'reject'],
  ])('Streamable HTTP, %s', async (_title, legacy) => {
    const handler = createMcpHandler(() => pottery(McpServer), { legacy });
    await expectPottery(await configOf(getRequestListener(handler.fetch, { overrideGlobalObjects: false })));
  });

  test('legacy SSE', async () => {
    let transport;
    const config = await configOf((request, response) => {
      if (request.url.startsWith('/messages')) return transport.handlePostMessage(request, response);
      if (request.method !== 'GET') return response.writeHead(405).end();
      transport = new SSEServerTransport('/messages', response);
      return pottery(OldMcpServer).connect(transport);
    });
    await expectPottery(config);
  });

  const answer = (type, body) => (_request, response) => response.writeHead(200, { 'content-type': type }).end(body);
  const flood = () => ' '.repeat(LIMITS.replyBytes + 1);

  test.each([
    ['is not there', (_request, response) => response.writeHead(404).end(), 'answered with HTTP 404'],
    ['hangs up', (request) => request.socket.destroy(), 'could not be reached'],
    ['is a web page', answer('text/html', '<p>Hello</p>'), 'did not answer as an MCP server'],
    ['floods a reply', (...args) => answer('application/json', flood())(...args), 'over the limit of 16 MiB'],
    ['floods an event', (...args) => answer('text/event-stream', `data:${flood()}`)(...args), 'over the limit'],
  ])('refuses a server that %s', async (_title, listener, message) => {
    await expect(listCatalog(await configOf(listener))).rejects.toThrow(message);
  });

  test('gives up on a server that hangs', async () => {
    const config = await configOf(() => {});
    const impatient = { ...config, server: { ...config.server, timeout: 0.2 } };
    await expect(listCatalog(impatient)).rejects.toThrow('did not answer within 0.2 s (server.timeout)');
  });

  test('names the address as written, and not the token, when access is refused', async () => {
    await expect(listCatalog(await configOf(() => {}, 'wrong-token'))).rejects.toThrow(
      'The server (http://127.0.0.1:${KILN_PORT}/mcp) refused access with HTTP 401; check "server.headers".',
    );
  });
});
