import * as z from 'zod';
import { definePack, defineTool } from '../define.js';
import { auditRuns } from '../pipelines/audit.js';
import { pipelineId, runId, runInputs, runStatus, runSummary } from './pipeline-schemas.js';
import { ADDS, auditOutcome, missingReason, READS, REMOVES } from './shared.js';

export const pipelineRun = defineTool({
  name: 'pipeline-run',
  description: 'Starts a pipeline and returns at once. Poll pipeline-run-status with the run_id for the outcome.',
  input: z.strictObject({
    id: pipelineId,
    inputs: runInputs.default({}).describe("The values of the pipeline's inputs, by name."),
  }),
  output: runSummary,
  annotations: { ...ADDS, openWorldHint: true },
  errors: ['invalid_input', 'not_found', 'store_failed'],
  async run({ id, inputs }, { pipelines, runs }) {
    return runs.start(id, await pipelines.get(id), inputs, { kind: 'manual' });
  },
});

export const pipelineRunStatus = defineTool({
  name: 'pipeline-run-status',
  description: 'Gives the state of a run, and the output or error of each step so far.',
  input: z.strictObject({ run_id: runId }),
  output: runStatus,
  annotations: READS,
  errors: ['invalid_input', 'not_found', 'store_failed'],
  async run({ run_id }, { runs }) {
    return runs.get(run_id);
  },
});

export const pipelineRunList = defineTool({
  name: 'pipeline-run-list',
  description: 'Lists runs, newest first and in pages. Those of a deleted pipeline are among them.',
  input: z.strictObject({
    pipeline: z.string().optional().describe('Only those of the pipeline with this id.'),
    limit: z.int().min(1).max(1000).default(50).describe('The most to return.'),
    cursor: z.string().optional().describe('The next_cursor of the page before.'),
  }),
  output: z.object({
    runs: z.array(runSummary).describe('One page of them.'),
    next_cursor: z.string().optional().describe('Absent on the last page.'),
  }),
  annotations: READS,
  errors: ['invalid_input', 'store_failed'],
  async run({ pipeline, limit, cursor }, { runs }) {
    const found = runs.list({ pipeline, before: cursor || undefined, limit: limit + 1 });
    return { runs: found.slice(0, limit), next_cursor: found.length > limit ? found[limit - 1]!.run_id : undefined };
  },
});

export const pipelineRerun = defineTool({
  name: 'pipeline-rerun',
  description: 'Starts a new run from the first step, with the definition and the inputs that an earlier run used.',
  input: z.strictObject({ run_id: runId }),
  output: runSummary,
  annotations: { ...ADDS, openWorldHint: true },
  errors: ['invalid_input', 'not_found', 'store_failed'],
  async run({ run_id }, { runs }) {
    const { pipeline_id, definition, inputs } = runs.get(run_id);
    return runs.start(pipeline_id, definition, inputs, { kind: 'rerun', run_id });
  },
});

export const pipelineCancel = defineTool({
  name: 'pipeline-cancel',
  description: 'Stops a run. What its finished steps did is not undone, and a run that has ended stays as it is.',
  input: z.strictObject({ run_id: runId }),
  output: runStatus,
  annotations: REMOVES,
  errors: ['invalid_input', 'not_found', 'store_failed'],
  async run({ run_id }, { runs }) {
    return runs.cancel(run_id);
  },
});

const runClaim = z.object({
  run_id: runId,
  pipeline_id: z.string().optional().describe('The pipeline that it must be a run of.'),
});

export const pipelineVerifyCompleted = definePack({
  name: 'pipeline.verify_completed',
  description: 'Audits a claim to have run pipelines: each run exists and succeeded. One still going is missing.',
  input: z.strictObject({
    expected: z
      .array(z.union([z.string(), runClaim], 'expected a run id, or an object with "run_id"'))
      .min(1)
      .describe('The claimed runs, as ids or as results of pipeline-run.'),
  }),
  output: z.object({
    verified: z.array(runSummary).describe('The runs that succeeded.'),
    missing: z.array(z.object({ run_id: runId, reason: missingReason })).describe('Those that did not, or never were.'),
    ...auditOutcome,
  }),
  annotations: READS,
  errors: ['invalid_input'],
  async run({ expected }, { runs }) {
    return auditRuns(expected, runs);
  },
});
