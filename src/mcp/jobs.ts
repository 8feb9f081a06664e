import { isRecord, type Json, type JsonObject } from '../base/json.js';
import type { Pack } from '../catalog/model.js';
import { fieldsOf } from '../catalog/schema.js';
import type { ServerConfig } from '../config/server.js';
import type { PackResult } from '../pipelines/model.js';
import { childOf } from '../pipelines/resolve.js';
import { bareHandle, jobState, unfinishedJob } from './job-state.js';
import { poll } from './poll.js';
import { failureOf } from './result.js';

type JobTools = NonNullable<ServerConfig['jobs']>;
type Call = (tool: string, input: JsonObject) => Promise<PackResult>;

/** With no word from the config: a tool that takes just the job's id, and is named for a status or a result. */
export function guessJobTools(reply: Json, callable: readonly Pack[]): JobTools | undefined {
  const id = unfinishedJob(reply) ?? bareHandle(reply);
  if (id === undefined) return undefined;
  const takers = callable.filter(({ input }) => {
    const required = fieldsOf(input ?? {}).filter((field) => field.required);
    return required.length === 1 && required[0]!.name === id;
  });
  const named = (words: RegExp): string | undefined => takers.find(({ name }) => words.test(name))?.name;
  const result = named(/result/i);
  // Only a tool that polls tells a bare id of a job from that of a record.
  const status = named(/status|poll/i) ?? (unfinishedJob(reply) && (named(/get|check/i) ?? result));
  return status === undefined ? undefined : { id, status, result: result === status ? undefined : result };
}

/** The end of the job that a reply announces; undefined where it announces none that is still going. */
export async function followJob(
  reply: Json,
  tools: JobTools,
  call: Call,
  signal: AbortSignal,
): Promise<PackResult | undefined> {
  const id = childOf(reply, tools.id);
  if (id == null || jobState(reply) === 'succeeded') return undefined;
  const input = { [tools.id]: id };
  const last = await poll(async () => {
    const status = await call(tools.status, input);
    return status.ok && jobState(status.output) === 'unfinished' ? undefined : status;
  }, signal);
  if (!last.ok) return last;
  const result = tools.result === undefined ? undefined : await call(tools.result, input);
  if (jobState(last.output) === 'failed') {
    return result?.ok === false ? result : { ok: false, error: failureOf(last.output, 'job_failed') };
  }
  if (result?.ok === false) return result;
  const output = result ? result.output : (childOf(last.output, 'result') ?? last.output);
  // The id stays in the output, for a later step that asks about the same job.
  return { ok: true, output: isRecord(output) ? { ...input, ...output } : output };
}
