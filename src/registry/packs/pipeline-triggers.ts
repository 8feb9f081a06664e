import * as z from 'zod';
import { defineTool } from '../define.js';
import { settingsOf } from '../triggers/settings.js';
import { pipelineId, runInputs, triggerId } from './pipeline-schemas.js';
import { ADDS, READS, REMOVES } from './shared.js';

const settings = {
  kind: z.enum(['cron', 'github']).describe('A schedule, or a GitHub webhook.'),
  schedule: z.string().trim().optional().describe('For cron: five fields, or six with seconds first.'),
  timezone: z.string().optional().describe('For cron: an IANA name, such as Europe/Berlin. If absent, UTC.'),
  events: z
    .array(z.string().regex(/^(?:[a-z][a-z0-9_]*|\*)$/, 'expected an event as GitHub names it, such as pull_request'))
    .min(1)
    .optional()
    .describe('For github: the events that start a run, such as push, or * for all.'),
};

const trigger = z.object({
  trigger_id: triggerId,
  pipeline_id: pipelineId,
  ...settings,
  inputs: runInputs.describe('The inputs of its runs, as they were given.'),
  created_at: z.string().describe('When it was saved, in ISO 8601.'),
  path: z.string().optional().describe('For github: where on this server the deliveries go.'),
  next_run_at: z.string().optional().describe('For cron: when it next comes due.'),
  last_run_id: z.string().optional().describe('The latest run that it started.'),
  last_error: z.string().optional().describe('Why it could start no run, the last time that it should have.'),
});

export const pipelineTriggerCreate = defineTool({
  name: 'pipeline-trigger-create',
  description:
    'Makes a pipeline start by itself, on a cron schedule or on a GitHub webhook. A bad schedule, zone or input is ' +
    "refused now. A webhook's secret is returned only here.",
  input: z.strictObject({
    id: pipelineId,
    ...settings,
    inputs: runInputs.default({}).describe("The inputs of each run. A webhook's may hold ${{ event.field }}."),
  }),
  output: trigger.extend({ secret: z.string().optional().describe('For github: what to sign deliveries with.') }),
  annotations: { ...ADDS, openWorldHint: true },
  errors: ['invalid_input', 'not_found', 'store_failed'],
  async run({ id, ...request }, { pipelines, triggers }) {
    return triggers.create(id, settingsOf(request, await pipelines.get(id)));
  },
});

export const pipelineTriggerList = defineTool({
  name: 'pipeline-trigger-list',
  description: 'Lists the schedules and webhooks, newest first, with no secrets.',
  input: z.strictObject({ pipeline: z.string().optional().describe('Only those of the pipeline with this id.') }),
  output: z.object({ triggers: z.array(trigger).describe('Each with its next time or its path, and its last run.') }),
  annotations: READS,
  errors: ['invalid_input', 'store_failed'],
  async run({ pipeline }, { triggers }) {
    return { triggers: triggers.list(pipeline) };
  },
});

export const pipelineTriggerDelete = defineTool({
  name: 'pipeline-trigger-delete',
  description: 'Deletes a schedule or a webhook. Its runs are kept, and one that is under way goes on.',
  input: z.strictObject({ trigger_id: triggerId }),
  output: z.object({ trigger_id: triggerId, deleted: z.boolean().describe('Always true.') }),
  annotations: REMOVES,
  errors: ['invalid_input', 'not_found', 'store_failed'],
  async run({ trigger_id }, { triggers }) {
    triggers.delete(trigger_id);
    return { trigger_id, deleted: true };
  },
});
