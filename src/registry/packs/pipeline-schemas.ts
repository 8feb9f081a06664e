import * as z from 'zod';
import { jsonValue, stepSchema } from '../../pipelines/step-schema.js';

export const pipelineId = z.string().describe("The pipeline's id. A starter's begins with builtin.");
export const runId = z.string().describe('The id that pipeline-run returned.');
export const triggerId = z.string().describe('The id that pipeline-trigger-create returned.');
export const pipelineName = z.string().describe('What people call it. It need not be unique.');
export const pipelineDescription = z.string().optional().describe('What it is for.');

export const declaredInputs = z
  .record(z.string(), z.record(z.string(), z.unknown(), 'expected a JSON Schema, such as {"type": "string"}'))
  .optional()
  .describe('A JSON Schema for each input, by name. One with a default is optional. If absent, a run takes any.');

export const runInputs = z.record(z.string(), jsonValue);

const definition = z.object({
  name: pipelineName,
  description: pipelineDescription,
  inputs: declaredInputs,
  steps: z.array(stepSchema).describe('The calls, in order.'),
});

export const storedPipeline = definition.extend({
  id: pipelineId,
  builtin: z.boolean().describe('True for a starter, which is read-only.'),
  created_at: z.string().optional().describe('When it was saved, in ISO 8601. A starter has no such time.'),
});

const failure = z.object({
  code: z.string().describe('The error code.'),
  message: z.string().describe('What went wrong.'),
});

const runCause = z.object({
  kind: z.enum(['manual', 'rerun', 'cron', 'github']).describe('A run is manual when pipeline-run was called.'),
  run_id: z.string().optional().describe('For rerun: the run that it repeats.'),
  trigger_id: z.string().optional().describe('For cron and github: the trigger.'),
  scheduled_for: z.string().optional().describe('For cron: the time that came due.'),
  event: z.string().optional().describe('For github: the event, such as push.'),
  delivery: z.string().optional().describe("For github: the delivery's id."),
});

export const runSummary = z.object({
  run_id: runId,
  pipeline_id: pipelineId,
  pipeline_name: z.string().describe('The name of the pipeline, which may have been deleted since.'),
  status: z.enum(['pending', 'running', 'succeeded', 'failed', 'cancelled']).describe('The last three are final.'),
  created_at: z.string().describe('When the run was accepted, in ISO 8601.'),
  finished_at: z.string().optional().describe('When it ended.'),
  started_by: runCause.optional().describe('What started it. A run from before triggers existed does not say.'),
  error: failure.optional().describe('Why the run failed.'),
  flagged_steps: z
    .array(z.string())
    .optional()
    .describe('The steps whose output has all_present, all_grounded or ok false. That alone fails no run.'),
});

const stepRun = z.object({
  id: z.string().describe("The step's id."),
  pack: z.string().describe('The pack that it calls.'),
  status: z
    .enum(['pending', 'running', 'succeeded', 'failed', 'cancelled', 'skipped'])
    .describe('A step is skipped when the run ends before it.'),
  input: runInputs.optional().describe('Its input, with the references resolved.'),
  output: jsonValue.optional().describe('What the pack returned.'),
  error: failure.optional().describe('Why it failed, or the error that it expected and got.'),
  retries: z.int().optional().describe("In a webhook's run: how often it was begun again after its server stopped."),
  started_at: z.string().optional().describe('When it began, in ISO 8601.'),
  finished_at: z.string().optional().describe('When it ended.'),
});

export const runStatus = runSummary.extend({
  steps: z.array(stepRun).describe('Every step, begun or not.'),
  inputs: runInputs.describe('The inputs that it used, defaults included.'),
  definition: definition.describe('The pipeline as it was when the run began.'),
});
