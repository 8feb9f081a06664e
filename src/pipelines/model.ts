import type { Json, JsonObject } from '../base/json.js';

export interface PackFailure {
  code: string;
  message: string;
}

export type PackResult = { ok: true; output: Json } | { ok: false; error: PackFailure };

/** Whatever can call a pack: the bundled registry in process, or a server over MCP. */
export interface PackCaller {
  call(pack: string, input: JsonObject, signal?: AbortSignal): Promise<PackResult>;
}

export type RunStatus = 'pending' | 'running' | 'succeeded' | 'failed' | 'cancelled';

export interface StepRun {
  id: string;
  pack: string;
  /** `skipped`: the run ended before this step. */
  status: RunStatus | 'skipped';
  /** With its references resolved. */
  input?: JsonObject;
  output?: Json;
  /** Also set on a step that succeeded by failing with its `expectError`. */
  error?: PackFailure;
  started_at?: string;
  finished_at?: string;
}
