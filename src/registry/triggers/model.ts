import type { JsonObject } from '../../base/json.js';

export interface Schedule {
  schedule: string;
  timezone: string;
}

/** What its maker chose. Strings in the inputs of a webhook may hold `${{ event.… }}`. */
export type TriggerSettings = { inputs: JsonObject } & (
  ({ kind: 'cron' } & Schedule) | { kind: 'github'; events: string[] }
);

/** Never holds the secret. */
export type Trigger = TriggerSettings & {
  trigger_id: string;
  pipeline_id: string;
  created_at: string;
  /** Of a webhook: where deliveries go, on this server. */
  path?: string;
  next_run_at?: string;
  last_run_id?: string;
  /** Why it could not start a run the last time that it should have. */
  last_error?: string;
};

/** What a webhook reads of a request. */
export interface Delivery {
  body: string;
  signature?: string;
  event?: string;
  id?: string;
}

export type Receipt = { status: 'started' | 'repeated'; run_id: string } | { status: 'ignored'; message: string };
