import * as z from 'zod';
import { LIMITS } from '../base/limits.js';
import { JSON_TYPES } from '../pipelines/shape.js';
import { jsonValue, stepList, stepSchema } from '../pipelines/step-schema.js';

const text = z.string().trim().min(1, 'must not be empty');
const type = z.enum(JSON_TYPES);

const inputSchema = z.looseObject({
  type: z.union([type, z.array(type)], `must be one of ${JSON_TYPES.join(', ')}`).optional(),
  description: z.string().optional().describe('What to fill in.'),
  example: jsonValue.optional().describe('The value of the proving run, and the one that the page starts with.'),
  default: jsonValue.optional().describe('Makes the input optional.'),
});

export const recipeStepSchema = stepSchema.extend({
  expectExample: jsonValue.optional().describe('Like `expect`, but only on the run with the example inputs.'),
  // YAML reads a JSON-RPC code, such as -32602, as a number.
  expectError: z
    .union([text, z.int().transform(String)], 'must be an error code')
    .optional()
    .describe('The error code that the step must fail with.'),
});

/** The front matter of a recipe. */
export const recipeSchema = z
  .strictObject({
    version: z
      .literal(1, 'must be 1; a higher one needs a newer packdocs')
      .optional()
      .describe('The version of this format.'),
    title: text.describe('What the reader wants, in their words.'),
    description: z.string().optional().describe('The outcome, in one sentence.'),
    tags: z.array(text).default([]).describe('For the filters of the gallery.'),
    prompt: z.string().optional().describe('What to tell an agent. May hold ${{ inputs.name }}.'),
    inputs: z.record(z.string(), inputSchema).default({}).describe('By name, a JSON Schema with an `example`.'),
    files: z
      .record(z.string(), z.string())
      .default({})
      .describe('By path, texts that are written into ${{ scratch }} before the server starts.'),
    setup: z
      .array(recipeStepSchema)
      .max(LIMITS.pipelineSteps, `holds more than the limit of ${LIMITS.pipelineSteps} steps`)
      .default([])
      .describe('Steps that run first, and that the page folds away.'),
    steps: stepList(recipeStepSchema).optional(),
    pipeline: text.optional().describe('In place of `steps`: a pipeline of the catalog, run with the inputs.'),
  })
  .meta({ title: 'packdocs recipe' });

export type FrontMatter = z.output<typeof recipeSchema>;
