import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../base/errors.js';
import { PackError } from '../errors.js';
import { isBusy, openSqlite } from './database.js';

/**
 * A server holds a file lock for each run that it is working on, and the system frees the lock when the server dies.
 * That tells another server's live run from an interrupted one, which a process id cannot: ids are reused, and repeat
 * across containers. Node has no file locks of its own, so these are SQLite's.
 */
export class RunLocks {
  constructor(private readonly folder: string) {}

  /** Gives the function that frees the lock. Throws SQLite's error for a busy file where another server has it. */
  hold(runId: string): () => void {
    try {
      mkdirSync(this.folder, { recursive: true });
    } catch (error) {
      throw new PackError('store_failed', `No run can start: ${messageOf(error)}.`);
    }
    const lock = openSqlite(join(this.folder, runId), 0);
    try {
      lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    } catch (error) {
      lock.close();
      throw error;
    }
    return () => lock.close();
  }

  isHeld(runId: string): boolean {
    const file = join(this.folder, runId);
    if (!existsSync(file)) return false;
    const probe = openSqlite(file, 0);
    try {
      probe.exec('SELECT 1 FROM sqlite_master');
      return false;
    } catch (error) {
      if (isBusy(error)) return true;
      throw error;
    } finally {
      probe.close();
    }
  }

  /** Only for a run that has ended: two servers could otherwise each lock a file of this name. */
  discard(runId: string): void {
    rmSync(join(this.folder, runId), { force: true });
  }
}
