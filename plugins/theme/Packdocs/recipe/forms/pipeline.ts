import type { JsonObject } from '../../../../../src/base/json.js';
import type { RecipeView } from '../../../../views/recipe-model.js';
import { toJson } from './expression.js';

/** The values become defaults. Written into the steps, one that holds `${{ }}` would be read as a reference. */
export function pipelineJson({ runners, inputs }: RecipeView, values: JsonObject): string {
  const { name, steps } = runners.pipeline!;
  const declared = inputs.map((input) => [input.name, { ...input.schema, default: values[input.name] }]);
  return toJson({ name, ...(declared.length > 0 && { inputs: Object.fromEntries(declared) }), steps }, 2);
}
