/** Each entry takes a database from the version of its index to the next. One that is released never changes. */
export const MIGRATIONS = [
  `CREATE TABLE IF NOT EXISTS pipelines (id TEXT PRIMARY KEY, definition TEXT NOT NULL, created_at TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS runs (
    run_id TEXT PRIMARY KEY,
    pipeline_id TEXT NOT NULL,
    status TEXT NOT NULL,
    created_at TEXT NOT NULL,
    finished_at TEXT,
    error TEXT,
    definition TEXT NOT NULL,
    inputs TEXT NOT NULL
  );
  CREATE INDEX IF NOT EXISTS runs_by_pipeline ON runs (pipeline_id);
  CREATE TABLE IF NOT EXISTS steps (
    run_id TEXT NOT NULL REFERENCES runs,
    position INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (run_id, position)
  );`,

  `ALTER TABLE runs ADD COLUMN started_by TEXT;
  CREATE INDEX pending_runs ON runs (status) WHERE status = 'pending';
  CREATE TABLE triggers (
    trigger_id TEXT PRIMARY KEY,
    pipeline_id TEXT NOT NULL,
    settings TEXT NOT NULL,
    secret TEXT,
    created_at TEXT NOT NULL,
    next_run_at TEXT,
    last_run_id TEXT,
    last_error TEXT
  );
  CREATE TABLE deliveries (
    trigger_id TEXT NOT NULL,
    delivery TEXT NOT NULL,
    run_id TEXT NOT NULL REFERENCES runs,
    PRIMARY KEY (trigger_id, delivery)
  );`,

  // Through the index, a list of runs knows of their bad results without reading any output.
  `DROP INDEX pending_runs;
  CREATE INDEX active_runs ON runs (status) WHERE status IN ('pending', 'running');
  ALTER TABLE steps ADD COLUMN is_flagged
    AS (0 IN (record ->> '$.output.all_present', record ->> '$.output.all_grounded', record ->> '$.output.ok'));
  CREATE INDEX flagged_steps ON steps (run_id, position) WHERE is_flagged;`,
];
