import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type Libsql from 'libsql';
import { messageOf } from '../../base/errors.js';
import { requireLazily } from '../../base/require-lazily.js';
import { PackError } from '../errors.js';
import { MIGRATIONS } from './migrations.js';

const SCHEMA_VERSION = MIGRATIONS.length;
const BUSY_WAIT_MS = 10_000;
const WAL_ATTEMPTS = 50;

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

function versionOf(connection: Libsql.Database): number {
  return (connection.prepare('PRAGMA user_version').get() as { user_version: number }).user_version;
}

/** All or nothing. The version is read again under the lock, since another server may have come first. */
function migrate(connection: Libsql.Database): void {
  const work = (): void => {
    for (let version = versionOf(connection); version < SCHEMA_VERSION; version += 1) {
      connection.exec(`${MIGRATIONS[version]} PRAGMA user_version = ${version + 1};`);
    }
  };
  connection.transaction(work).immediate();
}

function connect(file: string): Libsql.Database {
  mkdirSync(dirname(file), { recursive: true });
  const connection = openSqlite(file, BUSY_WAIT_MS);
  const version = versionOf(connection);
  if (version > SCHEMA_VERSION) {
    connection.close();
    throw new Error(`it has schema version ${version}, and this packdocs reads ${SCHEMA_VERSION}: upgrade packdocs`);
  }
  useWriteAheadLog(connection);
  if (version < SCHEMA_VERSION) migrate(connection);
  return connection;
}

/** The SQLite file of definitions, runs and triggers, made on first use. Any failure of it is `store_failed`. */
export class Database {
  #connection?: Libsql.Database;

  constructor(private readonly file: string) {}

  exists(): boolean {
    return existsSync(this.file);
  }

  /** Lets a server refuse to start on a file that it cannot use. */
  checkIfPresent(): void {
    if (this.exists()) this.rows('SELECT 1');
  }

  rows<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#use((connection) => connection.prepare(sql).all(parameters) as Row[]);
  }

  /** Whether a row was changed. */
  write(sql: string, ...parameters: Parameter[]): boolean {
    return this.#use((connection) => connection.prepare(sql).run(parameters).changes > 0);
  }

  /** `read` sees one state throughout; `write` also keeps other servers from changing it. One inside another is part of it. */
  transaction<T>(mode: 'read' | 'write', work: () => T): T {
    return this.#use((connection) =>
      connection.inTransaction ? work() : connection.transaction(work)[mode === 'read' ? 'deferred' : 'immediate'](),
    );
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
