import type { Json, JsonObject } from '../base/json.js';
import type { Pack, Step } from '../catalog/model.js';
import type { PathKey } from './grammar.js';

export interface PipelineStep extends Step {
  /** Like `expect`, but only on the run with a recipe's example inputs. */
  expectExample?: Json;
}

/** The packs that steps may name, and the fields that all of them have outside their schemas. */
export interface PackSet {
  packs: readonly Pack[];
  ambient?: { inputs: readonly string[]; outputs: readonly string[] };
}

/** Where in a definition something is wrong. */
export interface Place {
  /** From the top of the definition: `['steps', 1, 'input', 'heat']`. */
  path: PathKey[];
  part: 'key' | 'value';
  /** The wrong text. Empty where that is the whole key or value. */
  token: string;
  /** The reference that holds the token, and where in it the token starts. */
  within?: { text: string; offset: number };
}

export interface PackFailure {
  code: string;
  message: string;
  /** A second code that `expectError` may name. */
  alias?: string;
  /** What a server over MCP sent: the text or the structured content of its result, or its JSON-RPC error. */
  sent?: Json;
}

export type PackResult = { ok: true; output: Json } | { ok: false; error: PackFailure };

/**
 * Whatever can call a pack: the bundled registry in process, or a server over MCP. It throws only when the pack gave
 * no answer, so that a broken connection never passes for an expected error.
 */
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
  /** How often it was cut off, and begun again. */
  retries?: number;
  started_at?: string;
  finished_at?: string;
}

export interface PipelineRun {
  status: 'succeeded' | 'failed' | 'cancelled';
  steps: StepRun[];
  /** For a failed run: the step that failed, and the part of its definition that did not hold. */
  failure?: { step: StepRun; error: PackFailure; place: Place };
}
