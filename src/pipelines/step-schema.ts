import * as z from 'zod';
import { nestsDeeperThan, type Json } from '../base/json.js';
import { LIMITS } from '../base/limits.js';
import { STEP_ID } from './grammar.js';

const json = z
  .unknown()
  .refine((value) => !nestsDeeperThan(value, LIMITS.jsonDepth), `nests deeper than ${LIMITS.jsonDepth} levels`);

/** Any value that came out of a JSON or YAML parser, within the limit on nesting. */
export const jsonValue = json as z.ZodType<Json>;

/** One step, as `pipeline-create` takes it and as a recipe writes it. */
export const stepSchema = z.strictObject({
  id: z
    .string()
    .regex(STEP_ID, 'may hold only letters, digits, "_" and "-"')
    .describe('The name by which later steps read its output.'),
  pack: z.string().min(1, 'must not be empty').describe('The pack to call.'),
  input: z
    .record(z.string(), jsonValue)
    .default({})
    .describe('The input of the pack. Strings may hold ${{ inputs.name }} and ${{ steps.id.output.field }}.'),
  expect: jsonValue
    .optional()
    .describe('A subset that the output must match. In place of a value: $contains, $matches, $min or $max.'),
  expectError: z
    .string()
    .min(1, 'must not be empty')
    .optional()
    .describe('The error code that the step must fail with.'),
});

export function stepList<Step extends z.ZodType>(step: Step): z.ZodArray<Step> {
  return z
    .array(step)
    .min(1, 'must hold at least one step')
    .max(LIMITS.pipelineSteps, `holds more than the limit of ${LIMITS.pipelineSteps} steps`)
    .describe('The calls, in order. The first failure ends the run.');
}

export const stepsSchema = stepList(stepSchema);
