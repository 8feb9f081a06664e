import type * as Croner from 'croner';
import { messageOf } from '../../base/errors.js';
import { requireLazily } from '../../base/require-lazily.js';
import { PackError } from '../errors.js';
import type { Schedule } from './model.js';

/** In ISO 8601; undefined where the schedule never comes due. */
export function nextTime({ schedule, timezone }: Schedule, after: Date): string | undefined {
  const { Cron } = requireLazily<typeof Croner>('croner');
  return new Cron(schedule, { timezone }).nextRun(after)?.toISOString();
}

function requireTimeZone(timeZone: string): void {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
  } catch {
    throw new PackError(
      'invalid_input',
      `${JSON.stringify(timeZone)} is no time zone. Name one such as Europe/Berlin.`,
    );
  }
}

/** When a new schedule first comes due. Throws `invalid_input` for one that is malformed, or never does. */
export function firstTime(settings: Schedule): string {
  const refusal = (why: string): Error =>
    new PackError('invalid_input', `The schedule ${JSON.stringify(settings.schedule)} ${why}.`);
  requireTimeZone(settings.timezone);
  // The library would also take a date, a nickname or a year.
  if (!/^[^\s:]+(?:\s+[^\s:]+){4,5}$/.test(settings.schedule)) {
    throw refusal('must have five fields, or six with seconds first, such as "0 3 * * *"');
  }
  let first: string | undefined;
  try {
    first = nextTime(settings, new Date());
  } catch (error) {
    throw refusal(`is not valid: ${messageOf(error).replace(/^CronPattern: |\.$/g, '')}`);
  }
  if (first === undefined) throw refusal('never comes due');
  return first;
}
