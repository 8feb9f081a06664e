import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type Libsql from 'libsql';
import { messageOf } from '../../base/errors.js';
import { requireLazily } from '../../base/require-lazily.js';
import { PackError } from '../errors.js';

const SCHEMA_VERSION = 1;
const BUSY_WAIT_MS = 10_000;
const WAL_ATTEMPTS = 50;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS pipelines (id TEXT PRIMARY KEY, definition TEXT NOT NULL, created_at TEXT NOT NULL);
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
  );
  PRAGMA user_version = ${SCHEMA_VERSION};`;

type Parameter = string | number | null;

export function openSqlite(file: string, busyWaitMs: number): Libsql.Database {
  const Sqlite = requireLazily<typeof Libsql>('libsql');
  const connection = new Sqlite(file);
  connection.exec(`PRAGMA busy_timeout = ${busyWaitMs}`);
  return connection;
}

export function isBusy(error: unknown): boolean {
  return String((error as { code?: string }).code).startsWith('SQLITE_BUSY');
}

/** SQLite does not wait its turn for this one change, and two servers may meet a new file at once. */
function useWriteAheadLog(connection: Libsql.Database): void {
  for (let attempt = 1; ; attempt += 1) {
    try {
      connection.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
      return;
    } catch (error) {
      if (!isBusy(error) || attempt === WAL_ATTEMPTS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, attempt);
    }
  }
}

function connect(file: string): Libsql.Database {
  mkdirSync(dirname(file), { recursive: true });
  const connection = openSqlite(file, BUSY_WAIT_MS);
  const { user_version: version } = connection.prepare('PRAGMA user_version').get() as { user_version: number };
  if (version > SCHEMA_VERSION) {
    connection.close();
    throw new Error(`it has schema version ${version}, and this packdocs reads ${SCHEMA_VERSION}: upgrade packdocs`);
  }
  useWriteAheadLog(connection);
  if (version < SCHEMA_VERSION) connection.exec(`BEGIN IMMEDIATE; ${SCHEMA} COMMIT;`);
  return connection;
}

/** The SQLite file of definitions and runs, made on first use. Any failure of it is `store_failed`. */
export class Database {
  #connection?: Libsql.Database;

  constructor(private readonly file: string) {}

  /** Lets a server refuse to start on a file that it cannot use. */
  checkIfPresent(): void {
    if (existsSync(this.file)) this.rows('SELECT 1');
  }

  rows<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#use((connection) => connection.prepare(sql).all(parameters) as Row[]);
  }

  /** Whether a row was changed. */
  write(sql: string, ...parameters: Parameter[]): boolean {
    return this.#use((connection) => connection.prepare(sql).run(parameters).changes > 0);
  }

  /** `read` sees one state throughout; `write` also keeps other servers from changing it. */
  transaction<T>(mode: 'read' | 'write', work: () => T): T {
    return this.#use((connection) => connection.transaction(work)[mode === 'read' ? 'deferred' : 'immediate']());
  }

  #use<T>(work: (connection: Libsql.Database) => T): T {
    try {
      return work((this.#connection ??= connect(this.file)));
    } catch (error) {
      if (error instanceof PackError) throw error;
      throw new PackError('store_failed', `${this.file} cannot be used: ${messageOf(error)}.`);
    }
  }
}
