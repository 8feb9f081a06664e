import { ProtocolError, type Tool } from '@modelcontextprotocol/client';
import * as z from 'zod';
import { isRecord, type Json, type JsonObject } from '../base/json.js';
import type { PackResult } from '../pipelines/model.js';
import { ServerFault } from './channel.js';
import { poll } from './poll.js';
import { decodeResult, failureOf, type RawResult } from './result.js';
import type { Session } from './session.js';

export interface CallOptions {
  signal: AbortSignal;
  timeout: number;
}

const anyResult = z.looseObject({});

function request({ client }: Session, method: string, params: RawResult, options: CallOptions): Promise<RawResult> {
  return client.request({ method, params }, anyResult, options);
}

async function startCall(session: Session, name: string, input: JsonObject, options: CallOptions): Promise<RawResult> {
  const tool = session.tools.filter(isRecord).findLast((listed) => listed.name === name);
  const params = { name, arguments: input };
  if (session.tasks) {
    // The client needs the input schema for its headers. It gets no output schema, whose patterns it could hang on.
    const toolDefinition = { name, inputSchema: tool?.inputSchema } as Tool;
    const outcome = await session.tasks.callTool(params, { ...options, toolDefinition });
    return outcome.kind === 'task' ? { task: outcome.task } : outcome.result;
  }
  const needsTask = isRecord(tool?.execution) && tool.execution.taskSupport === 'required';
  return request(session, 'tools/call', { ...params, ...(needsTask && { task: {} }) }, options);
}

/** Servers that followed the first draft of tasks name the task in `_meta` only, under that draft's key or today's. */
function taskIdOf({ task, _meta }: RawResult): unknown {
  const related = Object.entries(_meta ?? {}).find(([key]) => key.endsWith('/related-task'));
  const handle = task ?? related?.[1];
  return isRecord(handle) ? handle.taskId : undefined;
}

async function followTask(session: Session, taskId: unknown, options: CallOptions): Promise<PackResult> {
  const task = await poll(async () => {
    const state = await request(session, 'tasks/get', { taskId }, options);
    if (state.status === 'input_required') throw new ServerFault('asked for more input, which a recipe cannot give');
    return ['completed', 'failed', 'cancelled'].includes(String(state.status)) ? state : undefined;
  }, options.signal);
  const ended = failureOf(task.error ?? task.statusMessage ?? `The task ended as ${task.status}.`, String(task.status));
  if (task.error || task.status === 'cancelled') return { ok: false, error: ended };
  const result = decodeResult(
    isRecord(task.result) ? task.result : await request(session, 'tasks/result', { taskId }, options),
  );
  return task.status === 'failed' && result.ok ? { ok: false, error: ended } : result;
}

/** One call, followed to its end if the server makes a task of it. A JSON-RPC error is the tool's failure. */
export async function callTool(
  session: Session,
  name: string,
  input: JsonObject,
  options: CallOptions,
): Promise<PackResult> {
  try {
    const result = await startCall(session, name, input, options);
    const taskId = result.isError ? undefined : taskIdOf(result);
    return taskId === undefined ? decodeResult(result) : await followTask(session, taskId, options);
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    const { code, message, data } = error;
    const sent = { code, message, ...(data !== undefined && { data: data as Json }) };
    return { ok: false, error: { code: failureOf(data, String(code)).code, message, sent } };
  }
}
