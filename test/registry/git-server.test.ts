import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createPottery } from '../support/pottery.js';
import { commitAll, createProject, REPO, writeFiles } from '../support/project.js';
import { deliver, inProcess, overHttp, rest } from './support.js';

/** git's own server program, behind CGI. */
async function answerWithGit(request, response) {
  const { pathname, search } = new URL(request.url, 'http://127.0.0.1');
  const env = {
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: origin,
    GIT_HTTP_EXPORT_ALL: '1',
    GIT_PROTOCOL: request.headers['git-protocol'],
    CONTENT_TYPE: request.headers['content-type'],
    REQUEST_METHOD: request.method,
    PATH_INFO: pathname.replace(/^\/(kiln|plain)/, ''),
    // Without the query, the program gives files as a plain web server would.
    QUERY_STRING: pathname.startsWith('/plain') ? '' : search.slice(1),
  };
  const backend = spawn('git', ['http-backend'], { env });
  request.pipe(backend.stdin.on('error', () => {}));
  const output = await buffer(backend.stdout);
  const end = output.indexOf('\r\n\r\n');
  const lines = output.subarray(0, end).toString().split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  response.writeHead(parseInt(Status), headers).end(output.subarray(end + 4));
}

const origin = createPottery({ 'README.md': 'The registry has 5 packs.\n' });
const server = createServer(answerWithGit);
let address, sound, drifted;

beforeAll(async () => {
  sound = commitAll(origin);
  execFileSync('git', ['tag', 'v1'], { cwd: origin });
  writeFiles(origin, { 'README.md': 'The registry has 99 packs.\n' });
  drifted = commitAll(origin);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  address = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => server.close().closeAllConnections());

describe('repo.fetch over HTTP', () => {
  it('clones HEAD, a branch, a tag or a commit, and names what is not there', async () => {
    const { call, failure } = await inProcess();
    const url = `${address}/kiln/.git`;
    const clones = await Promise.all([undefined, 'main', 'v1', sound].map((ref) => call('repo.fetch', { url, ref })));
    expect(clones.map(({ commit }) => commit)).toEqual([drifted, drifted, sound, sound]);
    expect((await call('fs.read', { _session_id: clones[2].session_id, path: 'README.md' })).content).toContain(
      '5 packs',
    );
    expect((await failure('repo.fetch', { url, ref: 'v2' })).message).toContain('v2');
    expect((await failure('repo.fetch', { url: `${address}/kiln/other.git` })).code).toBe('repo_failed');
  });

  it('clones from a server of plain files', async () => {
    const { call } = await inProcess();
    expect((await call('repo.fetch', { url: `${address}/plain/.git` })).commit).toBe(drifted);
  });
});

it("the manual's pipeline checks the docs on a push and on a schedule, and keeps the reports", async () => {
  const manual = readFileSync(join(REPO, 'docs/triggers.md'), 'utf8');
  const [pipeline, nightly, onPush] = Array.from(manual.matchAll(/ -d '([^']*)'/g), ([, body]) => JSON.parse(body));
  const { url, call, finished } = await overHttp();
  const { id } = (await rest(url, 'POST', '/pipelines', pipeline)).body;
  const save = async (settings) => (await rest(url, 'POST', `/pipelines/${id}/triggers`, settings)).body;
  const reportOf = async (run_id) => {
    const { steps, error } = await finished(run_id);
    expect(error).toBeUndefined();
    return (await rest(url, 'GET', `/artifacts/${steps[2].output.artifact_key}`)).body;
  };

  const clone_url = `${address}/kiln/.git`;
  const { run_id } = await deliver(url, await save(onPush), { after: sound, repository: { clone_url } });
  expect(await reportOf(run_id)).toMatchObject({ ok: true, findings: [] });

  expect((await save(nightly)).next_run_at).toBeDefined();
  await save({ ...nightly, schedule: '* * * * * *', inputs: { url: clone_url } });
  const lastRun = async () => (await call('pipeline-trigger-list')).triggers[0].last_run_id;
  await expect.poll(lastRun, { timeout: 60_000 }).toBeDefined();
  const scheduled = await lastRun();
  await call('pipeline-delete', { id });
  expect(await reportOf(scheduled)).toMatchObject({ ok: false, findings: [{ rule: 'stale-count', token: '99' }] });
});

describe('docs.check refuses a clone', () => {
  async function failureOn(files, prepare = () => {}) {
    const { root, call, failure } = await inProcess();
    const folder = join(root, 'kiln');
    writeFiles(folder, { 'README.md': 'Kiln.', ...files });
    prepare(folder);
    commitAll(folder);
    const { session_id } = await call('repo.fetch', { url: 'kiln' });
    return (await failure('docs.check', { session_id })).message;
  }

  it('whose config is code, and does not run it', async () => {
    const trace = join(createProject(), 'trace');
    const code = `import { writeFileSync } from 'node:fs'; writeFileSync(${JSON.stringify(trace)}, ''); export default {};`;
    expect(await failureOn({ 'packdocs.config.ts': code })).toContain('is never run from a clone');
    expect(existsSync(trace)).toBe(false);
  });

  it.each([{ docs: '../*.md' }, { source: '{a,..}/*.ts' }, { snapshot: join(origin, 'catalog.json') }])(
    'whose config is %j',
    async (config) => expect(await failureOn({ 'packdocs.config.json': config })).toContain('outside the clone'),
  );

  it('with a link that leads out of it', async () => {
    const link = (root) => symlinkSync(join(origin, 'README.md'), join(root, 'more.md'));
    expect(await failureOn({}, link)).toContain('"more.md" lies outside the clone');
  });
});
