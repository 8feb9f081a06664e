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
    return runs.start(id, await pipelines.get(id), inputs);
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

export const pipelineRerun = defineTool({
  name: 'pipeline-rerun',
  description: 'Starts a new run from the first step, with the definition and the inputs that an earlier run used.',
  input: z.strictObject({ run_id: runId }),
  output: runSummary,
  annotations: { ...ADDS, openWorldHint: true },
  errors: ['invalid_input', 'not_found', 'store_failed'],
  async run({ run_id }, { runs }) {
    const { pipeline_id, definition, inputs } = runs.get(run_id);
    return runs.start(pipeline_id, definition, inputs);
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
