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
  /** By path within the scratch folder, the text that is written there before the server starts. */
  files: Record<string, string>;
  /** Steps that run first, and that the page folds away. */
  setup: RecipeStep[];
  /** The recipe's own steps, or those of its `pipeline`. */
  steps: RecipeStep[];
  pipeline?: string;
  /** The advice, in Markdown. It comes from a stranger. */
  body: string;
}

/** How far a well-formed recipe was proven. */
export interface RecipeProof {
  recipe: Recipe;
  status: 'ran-live' | 'replayed' | 'schemas-only' | 'failed';
  /** Why it did not run, or how it failed. */
  reason?: string;
  /** When the recording was made, in ISO 8601, where `run` was replayed from one. A replay can fail too. */
  recordedAt?: string;
  /** The setup and then the steps, with secrets and the scratch folder masked; empty where nothing was run. */
  run: StepRun[];
}

/** What `recipe run` asks beyond a live check. */
export interface RunRequest {
  /** In place of the examples, as they were typed. A recipe takes those that it declares. */
  inputs?: Readonly<Record<string, string>>;
  /** Write a recording of each recipe that passes. */
  record?: boolean;
}

/** In the order in which they run. */
export function allSteps({ setup, steps }: Pick<Recipe, 'setup' | 'steps'>): RecipeStep[] {
  return [...setup, ...steps];
}
