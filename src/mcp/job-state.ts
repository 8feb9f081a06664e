import { isRecord, own, type Json } from '../base/json.js';

export type JobState = 'unfinished' | 'succeeded' | 'failed';

export const JOB_ID_FIELDS = ['job_id', 'jobId', 'task_id', 'taskId'];

const STATES: [JobState, RegExp][] = [
  ['unfinished', /^(pending|queued|submitted|accepted|started|running|working|processing|in[ _-]?progress)$/i],
  ['succeeded', /^(done|completed?|finished|succeeded|success(ful)?|ok)$/i],
  ['failed', /^(failed|failure|error(ed)?|cancell?ed|aborted|timed[ _-]?out|expired)$/i],
];

/** MCP does not define jobs, so their state is read from the words that servers commonly use. */
export function jobState(reply: Json | undefined): JobState | undefined {
  const word = isRecord(reply) ? (reply.state ?? reply.status) : undefined;
  return typeof word === 'string' ? STATES.find(([, words]) => words.test(word))?.[0] : undefined;
}

/** The field that holds a job's id, where the reply says that the job is not over. */
export function unfinishedJob(reply: Json | undefined): string | undefined {
  if (!isRecord(reply) || jobState(reply) !== 'unfinished') return undefined;
  return JOB_ID_FIELDS.find((field) => own(reply, field) != null);
}

/** The field that holds an id, where the reply holds no result beside it. It may be a job's, or a new record's. */
export function bareHandle(reply: Json | undefined): string | undefined {
  const [field = '', ...others] = isRecord(reply) ? Object.keys(reply).filter((key) => key !== 'message') : [];
  return others.length === 0 && JOB_ID_FIELDS.includes(field) ? field : undefined;
}
