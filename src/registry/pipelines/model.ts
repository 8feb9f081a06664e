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

export type RunCause =
  | { kind: 'manual' }
  | { kind: 'rerun'; run_id: string }
  | { kind: 'cron'; trigger_id: string; scheduled_for?: string }
  | { kind: 'github'; trigger_id: string; event?: string; delivery?: string };

export interface RunSummary {
  run_id: string;
  pipeline_id: string;
  /** As it was when the run began, so that it outlives the pipeline. */
  pipeline_name: string;
  status: RunStatus;
  created_at: string;
  finished_at?: string;
  /** Absent in the runs of a database from before triggers. */
  started_by?: RunCause;
  error?: PackFailure;
  /** The ids of the steps whose result is bad news, which fails no run: things missing, drift, an invalid deck. */
  flagged_steps?: string[];
}

export interface Run extends RunSummary {
  definition: PipelineDefinition;
  inputs: JsonObject;
  steps: StepRun[];
}

export function isActive(status: StepRun['status']): boolean {
  return status === 'pending' || status === 'running';
}
