import { audit, type Audit } from '../audit.js';
import type { RunSummary } from './model.js';
import type { Runs } from './runs.js';

interface RunClaim {
  run_id: string;
  pipeline_id?: string;
}

function mismatch({ pipeline_id }: RunClaim, run: RunSummary): string | undefined {
  if (run.status !== 'succeeded') return `The run's status is ${run.status}, not succeeded.`;
  if (pipeline_id !== undefined && pipeline_id !== run.pipeline_id) {
    return `It is a run of ${run.pipeline_id}, not of ${pipeline_id}.`;
  }
  return undefined;
}

export function auditRuns(expected: (string | RunClaim)[], runs: Runs): Promise<Audit<{ run_id: string }, RunSummary>> {
  const claims = expected.map((entry) => (typeof entry === 'string' ? { run_id: entry } : entry));
  return audit(claims, {
    things: 'runs',
    nameOf: (claim) => ({ run_id: claim.run_id.trim() }),
    find: async ({ run_id }) => runs.summary(run_id),
    mismatch,
  });
}
