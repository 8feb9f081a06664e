import { randomBytes } from 'node:crypto';
import { newId } from '../ids.js';
import { PackError } from '../errors.js';
import type { Database } from '../pipelines/database.js';
import type { Trigger, TriggerSettings } from './model.js';
import { firstTime } from './schedule.js';

interface Row {
  trigger_id: string;
  pipeline_id: string;
  settings: string;
  secret: string | null;
  created_at: string;
  next_run_at: string | null;
  last_run_id: string | null;
  last_error: string | null;
}

function fromRow({ trigger_id, pipeline_id, settings, secret, created_at, ...state }: Row): Trigger {
  return {
    trigger_id,
    pipeline_id,
    ...(JSON.parse(settings) as TriggerSettings),
    created_at,
    path: secret === null ? undefined : `/hooks/${trigger_id}`,
    next_run_at: state.next_run_at ?? undefined,
    last_run_id: state.last_run_id ?? undefined,
    last_error: state.last_error ?? undefined,
  };
}

const notFound = (id: string): Error => new PackError('not_found', `The trigger ${JSON.stringify(id)} was not found.`);

/** The rows of triggers, and of the deliveries that have started a run. */
export class TriggerStore {
  constructor(readonly database: Database) {}

  create(pipelineId: string, settings: TriggerSettings): Trigger & { secret?: string } {
    const id = `trigger_${newId()}`;
    const [first, secret] =
      settings.kind === 'cron' ? [firstTime(settings), null] : [null, randomBytes(32).toString('hex')];
    this.database.write(
      'INSERT INTO triggers (trigger_id, pipeline_id, settings, secret, created_at, next_run_at) VALUES (?, ?, ?, ?, ?, ?)',
      ...[id, pipelineId, JSON.stringify(settings), secret, new Date().toISOString(), first],
    );
    return { ...this.find(id)!, secret: secret ?? undefined };
  }

  /** Newest first. */
  list(pipelineId?: string): Trigger[] {
    const sql = 'SELECT * FROM triggers WHERE pipeline_id = coalesce(?, pipeline_id) ORDER BY rowid DESC';
    return this.database.rows<Row>(sql, pipelineId ?? null).map(fromRow);
  }

  find(id: string): Trigger | undefined {
    return this.database.rows<Row>('SELECT * FROM triggers WHERE trigger_id = ?', id).map(fromRow)[0];
  }

  /** Anyone can ask for a webhook, so the question makes no database where there is none. */
  webhook(id: string): { trigger: Trigger & { kind: 'github' }; secret: string } {
    const [row] = this.database.exists()
      ? this.database.rows<Row>('SELECT * FROM triggers WHERE trigger_id = ?', id)
      : [];
    const trigger = row && fromRow(row);
    if (trigger?.kind !== 'github') throw notFound(id);
    return { trigger, secret: row!.secret! };
  }

  due(now: Date): Trigger[] {
    return this.database.rows<Row>('SELECT * FROM triggers WHERE next_run_at <= ?', now.toISOString()).map(fromRow);
  }

  /** False where another server has moved it on, or it has been deleted. */
  moveOn({ trigger_id, next_run_at }: Trigger, next: string | undefined): boolean {
    const sql = 'UPDATE triggers SET next_run_at = ? WHERE trigger_id = ? AND next_run_at = ?';
    return this.database.write(sql, next ?? null, trigger_id, next_run_at!);
  }

  noteRun(id: string, runId: string, delivery?: string): void {
    this.database.write('UPDATE triggers SET last_run_id = ?, last_error = NULL WHERE trigger_id = ?', runId, id);
    if (delivery !== undefined) this.database.write('INSERT INTO deliveries VALUES (?, ?, ?)', id, delivery, runId);
  }

  noteError(id: string, message: string): void {
    this.database.write('UPDATE triggers SET last_error = ? WHERE trigger_id = ?', message, id);
  }

  runOfDelivery(id: string, delivery: string): string | undefined {
    const sql = 'SELECT run_id FROM deliveries WHERE trigger_id = ? AND delivery = ?';
    return this.database.rows<{ run_id: string }>(sql, id, delivery)[0]?.run_id;
  }

  delete(id: string): void {
    this.database.transaction('write', () => {
      if (!this.database.write('DELETE FROM triggers WHERE trigger_id = ?', id)) throw notFound(id);
      this.database.write('DELETE FROM deliveries WHERE trigger_id = ?', id);
    });
  }
}
