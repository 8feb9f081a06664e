import type { Json } from '../base/json.js';
import type { JsonSchema } from '../catalog/model.js';
import type { PipelineStep, StepRun } from '../pipelines/model.js';

/** Optional when it has a `default`. */
export interface RecipeInput extends JsonSchema {
  example?: Json;
}

export type RecipeStep = PipelineStep;

export interface Recipe {
  file: string;
  /** The file's path within the cookbook, without its extension. */
  slug: string;
  title: string;
  description?: string;
  tags: string[];
  /** What to tell an agent. May hold `${{ inputs.x }}`. */
  prompt?: string;
  inputs: Record<string, RecipeInput>;
  /** The recipe's own steps, or those of its `pipeline`. */
  steps: RecipeStep[];
  pipeline?: string;
  /** The advice, in Markdown. It comes from a stranger. */
  body: string;
}

/** How far a well-formed recipe was proven. */
export interface RecipeProof {
  recipe: Recipe;
  status: 'ran-live' | 'schemas-only' | 'failed';
  /** Why it did not run, or how it failed. */
  reason?: string;
  /** The live run, with secrets masked; empty where there was none. */
  run: StepRun[];
}
