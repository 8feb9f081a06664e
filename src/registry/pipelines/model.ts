import type { JsonObject } from '../../base/json.js';
import type { JsonSchema, Step } from '../../catalog/model.js';
import type { PackFailure, RunStatus, StepRun } from '../../pipelines/model.js';

export interface PipelineDefinition {
  name: string;
  description?: string;
  /** Where this is absent, a run takes any inputs. */
  inputs?: Record<string, JsonSchema>;
  steps: (Step & { input: JsonObject })[];
}

export interface StoredPipeline extends PipelineDefinition {
  id: string;
  /** A starter, which comes from the package's cookbook and is read-only. */
  builtin: boolean;
  created_at?: string;
}

export interface RunSummary {
  run_id: string;
  pipeline_id: string;
  status: RunStatus;
  created_at: string;
  finished_at?: string;
}

export interface Run extends RunSummary {
  definition: PipelineDefinition;
  inputs: JsonObject;
  steps: StepRun[];
  error?: PackFailure;
}

export function isActive(status: StepRun['status']): boolean {
  return status === 'pending' || status === 'running';
}
