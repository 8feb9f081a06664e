import * as z from 'zod';
import { stepsSchema } from '../../pipelines/step-schema.js';
import { defineTool } from '../define.js';
import {
  declaredInputs,
  pipelineDescription,
  pipelineId,
  pipelineName,
  runSummary,
  storedPipeline,
} from './pipeline-schemas.js';
import { ADDS, READS, REMOVES } from './shared.js';

export const pipelineCreate = defineTool({
  name: 'pipeline-create',
  description:
    'Saves a sequence of pack calls as a pipeline, to be run by its id. The wiring is checked against the schemas ' +
    'first, and bad wiring is refused with every fault listed.',
  input: z.strictObject({
    name: pipelineName.trim().min(1),
    steps: stepsSchema,
    inputs: declaredInputs,
    description: pipelineDescription,
  }),
  output: storedPipeline,
  annotations: ADDS,
  errors: ['invalid_input', 'store_failed'],
  async run(definition, { pipelines }) {
    return pipelines.create(definition);
  },
});

export const pipelineList = defineTool({
  name: 'pipeline-list',
  description: 'Lists the saved pipelines, newest first, and then the starters that ship with packdocs.',
  input: z.strictObject({}),
  output: z.object({ pipelines: z.array(storedPipeline).describe('Each with its inputs and steps.') }),
  annotations: READS,
  errors: ['invalid_input', 'store_failed'],
  async run(_input, { pipelines }) {
    return { pipelines: await pipelines.list() };
  },
});

export const pipelineGet = defineTool({
  name: 'pipeline-get',
  description: 'Gives the definition of a pipeline, and its latest runs.',
  input: z.strictObject({ id: pipelineId }),
  output: storedPipeline.extend({ runs: z.array(runSummary).describe('Up to ten, newest first.') }),
  annotations: READS,
  errors: ['invalid_input', 'not_found', 'store_failed'],
  async run({ id }, { pipelines, runs }) {
    return { ...(await pipelines.get(id)), runs: runs.list({ pipeline: id, limit: 10 }) };
  },
});

export const pipelineDelete = defineTool({
  name: 'pipeline-delete',
  description:
    'Deletes a saved pipeline and its triggers. Its runs are kept, and can still be rerun. A starter cannot be deleted.',
  input: z.strictObject({ id: pipelineId }),
  output: z.object({ id: pipelineId, deleted: z.boolean().describe('Always true.') }),
  annotations: REMOVES,
  errors: ['invalid_input', 'not_found', 'store_failed'],
  async run({ id }, { pipelines }) {
    await pipelines.delete(id);
    return { id, deleted: true };
  },
});
