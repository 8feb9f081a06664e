import { messageOf } from '../../base/errors.js';
import type { PackContext } from '../context.js';
import { PackError } from '../errors.js';
import { isActive } from '../pipelines/model.js';
import type { Schedule, Trigger } from './model.js';
import { nextTime } from './schedule.js';

type Context = Pick<PackContext, 'triggers' | 'pipelines' | 'runs'>;

/** The database is asked, and no timer is set for a schedule, since another server may add or delete one at any time. */
const TICK_MS = 250;

/**
 * Moving the schedule on and saving the run are one transaction, so that each time that comes due starts one run at
 * most, whichever servers look and whenever one is killed. It moves on from now: all missed times make one run.
 */
async function fire(trigger: Trigger & Schedule, { triggers, pipelines, runs }: Context): Promise<void> {
  const { trigger_id, pipeline_id, inputs, last_run_id, next_run_at } = trigger;
  const moveOn = (): boolean => triggers.moveOn(trigger, nextTime(trigger, new Date()));
  try {
    const pipeline = await pipelines.get(pipeline_id);
    triggers.database.transaction('write', () => {
      if (!moveOn() || (last_run_id && isActive(runs.summary(last_run_id).status))) return;
      const run = runs.start(pipeline_id, pipeline, inputs, { kind: 'cron', trigger_id, scheduled_for: next_run_at });
      triggers.noteRun(trigger_id, run.run_id);
    });
  } catch (error) {
    // The store may recover, and the time is then still due. A starter that an upgrade has changed will not.
    if (!(error instanceof PackError) || error.code === 'store_failed') throw error;
    if (moveOn()) triggers.noteError(trigger_id, error.message);
  }
}

async function tick(context: Context, signal: AbortSignal): Promise<void> {
  if (!context.triggers.database.exists()) return;
  context.runs.adoptOrphans();
  for (const trigger of context.triggers.due(new Date())) {
    if (trigger.kind === 'cron' && !signal.aborted) await fire(trigger, context);
  }
}

/** Fires the schedules until the signal aborts. It keeps no process alive. */
export function startScheduler(context: Context, signal: AbortSignal, notify: (message: string) => void): void {
  let lastFault: string | undefined;
  const look = async (): Promise<void> => {
    if (signal.aborted) return;
    const fault = await tick(context, signal).then(() => undefined, messageOf);
    if (fault && fault !== lastFault) notify(`packdocs: No schedule can fire: ${fault}`);
    lastFault = fault;
    setTimeout(look, TICK_MS).unref();
  };
  setTimeout(look).unref();
}
