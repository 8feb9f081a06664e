import { randomBytes } from 'node:crypto';

let lastTime = 0;

/** Twenty hex digits. They begin with the time, so that sorting by id sorts by age. */
export function newId(): string {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return lastTime.toString(16).padStart(12, '0') + randomBytes(4).toString('hex');
}
