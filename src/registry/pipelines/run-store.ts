import type { PackFailure, PipelineRun, StepRun } from '../../pipelines/model.js';
import type { Database } from './database.js';
import type { Run, RunSummary } from './model.js';

const SUMMARY = `run_id, pipeline_id, definition -> 'name' AS pipeline_name, status, created_at, finished_at,
  started_by, error, (SELECT json_group_array(record ->> 'id') FROM steps INDEXED BY flagged_steps
    WHERE steps.run_id = runs.run_id AND is_flagged) AS flagged_steps`;
const ACTIVE = "status IN ('pending', 'running')";

type Nullable = 'finished_at' | 'started_by' | 'error';
type SummaryRow = Omit<RunSummary, Nullable | 'flagged_steps'> &
  Record<Nullable, string | null> & { flagged_steps: string };
type RunRow = SummaryRow & { definition: string; inputs: string };

export interface RunFilter {
  pipeline?: string;
  /** Only those older than the run with this id. */
  before?: string;
  limit: number;
}

function toSummary({ pipeline_name, finished_at, started_by, error, flagged_steps, ...row }: SummaryRow): RunSummary {
  return {
    ...row,
    pipeline_name: JSON.parse(pipeline_name),
    finished_at: finished_at ?? undefined,
    started_by: started_by === null ? undefined : JSON.parse(started_by),
    error: error === null ? undefined : JSON.parse(error),
    flagged_steps: flagged_steps === '[]' ? undefined : JSON.parse(flagged_steps),
  };
}

/** The rows of runs. A run that has ended never changes again, whichever server ended it. */
export class RunStore {
  constructor(private readonly database: Database) {}

  insert({ run_id, pipeline_id, status, created_at, definition, inputs, started_by, steps }: Run): void {
    this.database.transaction('write', () => {
      this.database.write(
        'INSERT INTO runs (run_id, pipeline_id, status, created_at, definition, inputs, started_by) VALUES (?, ?, ?, ?, ?, ?, ?)',
        ...[
          run_id,
          pipeline_id,
          status,
          created_at,
          ...[definition, inputs, started_by].map((part) => JSON.stringify(part)),
        ],
      );
      steps.forEach((step, position) => this.#writeStep(run_id, position, step));
    });
  }

  summary(runId: string): RunSummary | undefined {
    return this.database.rows<SummaryRow>(`SELECT ${SUMMARY} FROM runs WHERE run_id = ?`, runId).map(toSummary)[0];
  }

  /** Newest first. */
  list({ pipeline, before, limit }: RunFilter): RunSummary[] {
    const conditions = [
      ['pipeline_id = ?', pipeline],
      ['rowid < (SELECT rowid FROM runs WHERE run_id = ?)', before],
    ].filter(([, value]) => value !== undefined) as [string, string][];
    const where = ['TRUE', ...conditions.map(([condition]) => condition)].join(' AND ');
    const sql = `SELECT ${SUMMARY} FROM runs WHERE ${where} ORDER BY rowid DESC LIMIT ?`;
    return this.database.rows<SummaryRow>(sql, ...conditions.map(([, value]) => value), limit).map(toSummary);
  }

  active(): RunSummary[] {
    return this.database.rows<SummaryRow>(`SELECT ${SUMMARY} FROM runs WHERE ${ACTIVE}`).map(toSummary);
  }

  /** The run must exist. */
  get(runId: string): Run {
    return this.database.transaction('read', () => {
      const row = this.database.rows<RunRow>(
        `SELECT ${SUMMARY}, definition, inputs FROM runs WHERE run_id = ?`,
        runId,
      )[0]!;
      return {
        ...toSummary(row),
        definition: JSON.parse(row.definition),
        inputs: JSON.parse(row.inputs),
        steps: this.#steps(runId),
      };
    });
  }

  /** False when the run has been ended meanwhile. */
  saveStep(runId: string, position: number, step: StepRun): boolean {
    return this.database.transaction('write', () => {
      const isActive = this.database.write(`UPDATE runs SET status = 'running' WHERE run_id = ? AND ${ACTIVE}`, runId);
      if (isActive) this.#writeStep(runId, position, step);
      return isActive;
    });
  }

  /** The step under way shares the run's fate, and those not begun are skipped. */
  end(runId: string, status: PipelineRun['status'], error?: PackFailure): void {
    const finished_at = new Date().toISOString();
    this.database.transaction('write', () => {
      const sql = `UPDATE runs SET status = ?, finished_at = ?, error = ? WHERE run_id = ? AND ${ACTIVE}`;
      if (!this.database.write(sql, status, finished_at, error ? JSON.stringify(error) : null, runId)) return;
      for (const [position, step] of this.#steps(runId).entries()) {
        if (step.status === 'running') this.#writeStep(runId, position, { ...step, status, error, finished_at });
        if (step.status === 'pending') this.#writeStep(runId, position, { ...step, status: 'skipped' });
      }
    });
  }

  #steps(runId: string): StepRun[] {
    return this.database
      .rows<{ record: string }>('SELECT record FROM steps WHERE run_id = ? ORDER BY position', runId)
      .map(({ record }) => JSON.parse(record));
  }

  #writeStep(runId: string, position: number, step: StepRun): void {
    this.database.write('INSERT OR REPLACE INTO steps VALUES (?, ?, ?)', runId, position, JSON.stringify(step));
  }
}
