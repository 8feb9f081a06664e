import { describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/mcp/index.js';
import { decodeResult } from '../../src/mcp/result.js';
import { configWith } from './support.js';

const blocks = (...texts) => ({ content: texts.map((text) => ({ type: 'text', text })) });
const failed = (code, message) => ({ ok: false, error: expect.objectContaining({ code, message }) });

async function open(...args) {
  const connection = await connect(configWith(...args));
  onTestFinished(() => connection.close());
  return connection;
}

test.each([
  [{ ...blocks('see below'), structuredContent: [1] }, [1]],
  [{ ...blocks('no'), structuredContent: false }, false],
  [blocks('{"a":1}'), { a: 1 }],
  [blocks('Found:', '{"a":1}'), { a: 1 }],
  [blocks('{"a":1}', '{"a":2}'), [{ a: 1 }, { a: 2 }]],
  [blocks('42'), '42'],
  [blocks('[draft] one', 'two'), '[draft] one\ntwo'],
])('the output of %j', (result, output) => {
  expect(decodeResult(result)).toEqual({ ok: true, output });
});

test.each([
  ['{"error":"too_hot","message":"Stop."}', 'too_hot', 'Stop.'],
  ['{"error":{"code":"too_hot","message":"Stop."}}', 'too_hot', 'Stop.'],
  ['{"error":"It is too hot."}', 'tool_error', 'It is too hot.'],
  ['too_hot: Stop.', 'too_hot', 'Stop.'],
  ['Error: ENOENT: no such file', 'ENOENT', 'no such file'],
  ['MCP error -32602: Invalid arguments', '-32602', 'Invalid arguments'],
  ['Error executing tool kiln.fire: not_found: No such kiln.', 'not_found', 'No such kiln.'],
  ["Error calling tool 'fire': not_found: No such kiln.", 'not_found', 'No such kiln.'],
  ['Error executing tool fire: {"error":"too_hot","message":"Stop."}', 'too_hot', 'Stop.'],
  ['Error executing tool fire: It broke.', 'tool_error', 'It broke.'],
  ['Sorry: it broke', 'tool_error', 'Sorry: it broke'],
])('the error of %s', (text, code, message) => {
  expect(decodeResult({ ...blocks(text), isError: true })).toEqual(failed(code, message));
});

test('a failure keeps what the server sent', () => {
  const sentIn = (text) => decodeResult({ ...blocks(text), isError: true }).error.sent;
  expect(sentIn('Error: ENOENT: no such file')).toBe('Error: ENOENT: no such file');
  expect(sentIn('{"error":"too_hot","limit":9}')).toEqual({ error: 'too_hot', limit: 9 });
});

test('a result that nests too deeply is refused', () => {
  expect(() => decodeResult(blocks('['.repeat(200) + ']'.repeat(200)))).toThrow('deeper than the limit');
});

test('a JSON-RPC error is the failure of the tool', async () => {
  const { call } = await open(`serveTools({ fire({ data }) { throw new RpcError(-32602, 'Too hot.', data); } })`);
  expect(await call('fire', {})).toEqual(failed('-32602', 'Too hot.'));
  expect((await call('fire', { data: { code: 'too_hot' } })).error).toEqual({
    code: 'too_hot',
    message: 'Too hot.',
    sent: { code: -32602, message: 'Too hot.', data: { code: 'too_hot' } },
  });
});

test('a call that hangs, or that kills the server, gives no result', async () => {
  const tools = `{ hang: () => new Promise(() => {}), crash() { console.error('cracked'); process.exit(1); } }`;
  await expect((await open(`serveTools(${tools})`, {}, { live: { timeout: 0.2 } })).call('hang', {})).rejects.toThrow(
    'The server did not answer within 0.2 s (live.timeout).',
  );
  await expect((await open(`serveTools(${tools})`)).call('crash', {})).rejects.toThrow(/code 1\..*\n {2}\| cracked/);
});

test('an envelope is taken off results and schemas, and its ambient fields are kept', async () => {
  const outputSchema = { properties: { output: { properties: { mug: { type: 'string' } } } } };
  const { call, catalog } = await open(
    `serveTools({ fire: () => text({ pack: 'fire', session_id: 's1', output: { mug: 'm' } }), plain: () => text({ a: 1 }) },
      { definitions: { fire: ${JSON.stringify({ outputSchema })} } })`,
    { envelope: 'output' },
    { ambient: { outputs: ['session_id', 'output'] } },
  );
  expect(catalog.packs[0].output).toEqual(outputSchema.properties.output);
  expect((await call('fire', {})).output).toEqual({ mug: 'm', session_id: 's1' });
  expect((await call('plain', {})).output).toEqual({ a: 1 });
});

/** Work that is done at the third look, and fails when it was started with no heat. */
const SLOW_WORK = `
  let heat, looks;
  const start = (input) => ([heat, looks] = [input.heat, 0]);
  const state = () => (++looks < 3 ? 'working' : heat ? 'completed' : 'failed');
  const result = () => (heat ? text({ heat }) : { ...text({ error: 'cold', message: 'No heat.' }), isError: true });
  const task = (status) => ({ taskId: 't', status, createdAt: '2026-01-01T00:00:00Z', lastUpdatedAt: '2026-01-01T00:00:00Z', ttlMs: null });
  const takesId = (id) => ({ inputSchema: { properties: { [id]: {} }, required: [id] } });`;

describe('follows slow work to its end', () => {
  test.each([
    [
      'a task of revision 2025-11-25',
      `serveTools({ fire: (input, call) => (start(input), call.task ? { task: task('working') } : text('needs a task')) }, {
        definitions: { fire: { execution: { taskSupport: 'required' } } },
        methods: { 'tasks/get': () => task(state()), 'tasks/result': result } })`,
    ],
    [
      'a task that is named in _meta only',
      `serveTools({ fire: (input) => (start(input), { ...text('soon'), _meta: { 'io.modelcontextprotocol/related-task': { taskId: 't' } } }) },
        { methods: { 'tasks/get': () => ({ status: state(), result: result() }) } })`,
    ],
    [
      'a task of revision 2026-07-28',
      `serveModern({ 'tools/list': () => ({ tools: [tool('fire')] }),
        'tools/call': (call) => (start(call.arguments), { resultType: 'task', ...task('working') }),
        'tasks/get': () => ({ ...task(state() === 'working' ? 'working' : 'completed'), result: result() }) })`,
    ],
    [
      'a job whose tools are plain to see',
      `serveTools({ fire: (input) => (start(input), text({ job_id: 'j', state: 'queued' })), job_status: () => text({ state: state() }), job_result: result },
        { definitions: { job_status: takesId('job_id'), job_result: takesId('job_id') } })`,
    ],
    [
      'a job that answers with nothing but its id',
      `serveTools({ fire: (input) => (start(input), text({ job_id: 'j' })), job_status: () => text({ state: state() }), job_result: result },
        { definitions: { job_status: takesId('job_id'), job_result: takesId('job_id') } })`,
    ],
    [
      'a job whose tools the config names',
      `serveTools({ fire: (input) => (start(input), text({ ticket: 7 })),
        peek: ({ ticket }) => text({ status: ticket === 7 && state(), result: { heat }, error: 'cold', message: 'No heat.' }) })`,
      { jobs: { id: 'ticket', status: 'peek' } },
    ],
  ])('%s', async (_title, code, server = {}) => {
    const { call } = await open(SLOW_WORK + code, server);
    expect(await call('fire', { heat: 900 })).toMatchObject({ ok: true, output: { heat: 900 } });
    expect(await call('fire', {})).toEqual(failed('cold', 'No heat.'));
  });

  test('but no longer than the time limit', async () => {
    const endless = `const wait = () => text({ job_id: 'j', state: 'running' }); serveTools({ fire: wait, peek: wait })`;
    const { call } = await open(endless, { jobs: { status: 'peek' } }, { live: { timeout: 0.3 } });
    await expect(call('fire', {})).rejects.toThrow('within 0.3 s');
  });

  test('but not a new record whose id is named like that of a job', async () => {
    const { call } = await open(`${SLOW_WORK} serveTools({ add: () => text({ task_id: 't' }), get_task: result },
      { definitions: { get_task: takesId('task_id') } })`);
    expect((await call('add', {})).output).toEqual({ task_id: 't' });
  });

  test('but never through a tool that recipes may not call', async () => {
    const { call } =
      await open(`${SLOW_WORK} serveTools({ fire: () => text({ job_id: 'j', state: 'queued' }), job_status: result },
      { definitions: { job_status: { ...takesId('job_id'), annotations: {} } } })`);
    expect((await call('fire', {})).output).toEqual({ job_id: 'j', state: 'queued' });
  });
});
