import { request } from 'node:http';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/base/limits.js';
import { packdocs } from '../support/project.js';
import { overHttp, SAVE_AND_AUDIT } from './support.js';

async function rest(url, method, path, body, headers) {
  const text = typeof body === 'object' ? JSON.stringify(body) : body;
  const response = await fetch(`${url}/api/v1${path}`, { method, body: text, headers });
  return { status: response.status, body: await response.json() };
}

/** `fetch` would not send these headers as they are given. */
function statusOf(url, headers, body = '{}') {
  return new Promise((resolve, reject) => {
    const options = { method: 'POST', headers, agent: false };
    request(url, options, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end(body);
  });
}

describe('REST', () => {
  it('calls packs, and gives each failure its status', async () => {
    const { url } = await overHttp();
    const put = (body) => rest(url, 'POST', '/packs/artifact.put', body);
    expect(await put({ content: 'clay' })).toMatchObject({ status: 200, body: { size: 4 } });
    for (const body of [{}, '{', '[]', `{"content":${'['.repeat(5000)}${']'.repeat(5000)}}`]) {
      expect(await put(body)).toEqual({ status: 400, body: { error: 'invalid_input', message: expect.any(String) } });
    }
    for (const [method, path] of [
      ['POST', '/packs/constructor'],
      ['GET', '/packs/x'],
      ['GET', '/runs/x'],
      ['GET', '/x'],
    ]) {
      expect(await rest(url, method, path)).toMatchObject({ status: 404, body: { error: 'not_found' } });
    }
    expect((await rest(url, 'GET', '/packs')).body.packs).toContainEqual(
      (await rest(url, 'GET', '/packs/fs.read')).body,
    );
  });

  it('serves an artifact as its bytes, in a sandbox', async () => {
    const { url } = await overHttp({ 'private.txt': 'private' });
    const { status, body } = await rest(url, 'POST', '/artifacts', { content: '<h1>Hi', filename: 'a b.html' });
    expect(status).toBe(201);
    expect((await rest(url, 'GET', '/artifacts?filename=.html&limit=1')).body.artifacts).toEqual([body]);
    const response = await fetch(`${url}/api/v1/artifacts/${body.artifact_key}`);
    expect(await response.text()).toBe('<h1>Hi');
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'text/html',
      'content-security-policy': 'sandbox allow-scripts',
    });
    expect((await rest(url, 'GET', '/artifacts/..%2F..%2Fprivate.txt')).status).toBe(400);
    expect((await fetch(`${url}/assets/..%2Fserver.js`)).status).toBe(404);
  });

  it('manages pipelines and runs', async () => {
    const { url, finished } = await overHttp();
    const created = await rest(url, 'POST', '/pipelines', SAVE_AND_AUDIT);
    const path = `/pipelines/${created.body.id}`;
    const started = await rest(url, 'POST', `${path}/run`, { inputs: { note: 'x' } });
    expect([created.status, started.status]).toEqual([201, 202]);
    const run = `/runs/${(await finished(started.body.run_id)).run_id}`;
    expect((await rest(url, 'GET', run)).body.status).toBe('succeeded');
    expect((await rest(url, 'POST', `${run}/cancel`)).body.status).toBe('succeeded');
    await finished((await rest(url, 'POST', `${run}/rerun`)).body.run_id);
    expect((await rest(url, 'GET', path)).body.runs).toHaveLength(2);
    expect((await rest(url, 'GET', '/pipelines')).body.pipelines[0]).toEqual(created.body);
    expect((await rest(url, 'DELETE', path)).body.deleted).toBe(true);
    expect((await rest(url, 'GET', path)).status).toBe(404);
  });
});

describe.each(['/api/v1/packs/artifact.list', '/mcp'])('the guards of %s', (path) => {
  const MCP_HEADERS = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
  const body = path === '/mcp' ? '{"jsonrpc":"2.0","id":1,"method":"tools/list"}' : '{}';
  const status = (url, headers) => statusOf(url + path, { ...MCP_HEADERS, ...headers }, body);

  it('check Host and Origin', async () => {
    const { url } = await overHttp();
    const local = `localhost:${new URL(url).port}`;
    for (const headers of [{}, { Host: local }, { Origin: url }, { Origin: `http://${local}` }]) {
      expect(await status(url, headers)).toBe(200);
    }
    for (const Host of ['kiln.example', '127.0.0.1.kiln.example']) expect(await status(url, { Host })).toBe(403);
    for (const Origin of ['http://kiln.example', 'null', 'http://127.0.0.1:1']) {
      expect(await status(url, { Origin })).toBe(403);
    }
  });

  it('limit the body, declared or streamed', async () => {
    const { url } = await overHttp();
    expect(await status(url, { 'Transfer-Encoding': 'chunked' })).toBe(200);
    const oversize = ' '.repeat(LIMITS.httpBodyBytes + 1);
    expect(await statusOf(url + path, { ...MCP_HEADERS, 'Transfer-Encoding': 'chunked' }, oversize)).toBe(413);
    expect((await fetch(url + path, { method: 'POST', headers: MCP_HEADERS, body: oversize })).status).toBe(413);
  });

  it('ask for the token', async () => {
    const { url } = await overHttp({}, { token: 'glaze' });
    expect(await status(url, {})).toBe(401);
    expect(await status(url, { Authorization: 'Bearer glaz' })).toBe(401);
    expect(await status(url, { Authorization: 'Bearer glaze' })).toBe(200);
  });
});

describe('serve --http', () => {
  it('exits 2 with one sentence on a busy port, or on an open address with no token', async () => {
    const { url, root } = await overHttp();
    const serve = (...args) => packdocs(root, ['serve', '--http', new URL(url).port, ...args], { PACKDOCS_TOKEN: '' });
    const refusal = (words) => ({ code: 2, stdout: '', stderr: expect.stringMatching(`^packdocs: .*${words}.*\n$`) });
    expect(await serve()).toEqual(refusal('is in use'));
    expect(await serve('--host', '0.0.0.0')).toEqual(refusal('needs a token'));
  });
});
