import { request } from 'node:http';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { LIMITS } from '../../src/base/limits.js';
import { packdocs } from '../support/project.js';
import { overHttp, rest, SAVE_AND_AUDIT } from './support.js';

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

  it('refuses a body that is not UTF-8, and takes one with a byte-order mark', async () => {
    const { url, call } = await overHttp();
    const put = (body) => fetch(`${url}/api/v1/artifacts`, { method: 'POST', body });
    const refused = await put(Buffer.from('{"content":"café"}', 'latin1'));
    expect([refused.status, (await refused.json()).message]).toEqual([400, expect.stringContaining('not UTF-8')]);
    expect((await put('\uFEFF{"content":"café"}')).status).toBe(201);
    expect((await call('artifact.list')).artifacts).toMatchObject([{ size: 5 }]);
  });

  it('gives whoever has the token a link that opens one artifact for a while', async () => {
    const { url, call } = await overHttp({}, { token: 'glaze' });
    const { artifact_key } = await call('artifact.put', { content: '<h1>Hi', filename: 'a #1 é.html' });
    const other = await call('artifact.put', { content: 'private' });
    const linkTo = (key, token = 'glaze') =>
      rest(url, 'POST', '/artifact-links', { artifact_key: key }, { Authorization: `Bearer ${token}` });
    expect([(await linkTo(artifact_key, 'no')).status, (await linkTo('default/no')).status]).toEqual([401, 404]);
    const link = new URL((await linkTo(artifact_key)).body.url, url);
    const opened = await fetch(link);
    expect([await opened.text(), opened.headers.get('content-security-policy')]).toEqual([
      '<h1>Hi',
      'sandbox allow-scripts',
    ]);
    expect((await fetch(`${url}/artifacts/${other.artifact_key}${link.search}`)).status).toBe(403);
    expect((await fetch(link.href.replace('expires=', 'expires=9'))).status).toBe(403);
    vi.setSystemTime(Date.now() + 11 * 60_000);
    onTestFinished(() => vi.useRealTimers());
    expect((await fetch(link)).status).toBe(403);
  });

  it('lists runs in pages, with what started each, also of a deleted pipeline', async () => {
    const { url, call, start, finished } = await overHttp();
    const { id, run_id } = await start(SAVE_AND_AUDIT, { note: 'x' });
    await call('pipeline-delete', { id });
    const ids = [run_id];
    while (ids.length < 4) ids.unshift((await rest(url, 'POST', `/runs/${run_id}/rerun`)).body.run_id);
    const all = [(await start({ ...SAVE_AND_AUDIT, name: 'Half \ud83c' }, { note: 'y' })).run_id, ...ids];
    for (const run of all) expect((await finished(run)).status).toBe('succeeded');

    const page = async (query) => (await rest(url, 'GET', `/runs?${query}`)).body;
    const first = await page(`pipeline=${id}&limit=2`);
    const last = await page(`pipeline=${id}&limit=2&cursor=${first.next_cursor}`);
    expect([...first.runs, ...last.runs].map((run) => run.run_id)).toEqual(ids);
    expect(last).toEqual({
      runs: [
        expect.objectContaining({ started_by: { kind: 'rerun', run_id } }),
        expect.objectContaining({ started_by: { kind: 'manual' }, pipeline_name: 'Save and audit' }),
      ],
    });
    expect((await page('')).runs.map((run) => run.run_id)).toEqual(all);
    for (const query of ['cursor=x', 'limit=many', 'pipelin=x'])
      expect((await page(query)).error).toBe('invalid_input');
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
