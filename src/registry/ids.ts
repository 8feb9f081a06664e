import { randomBytes } from 'node:crypto';

/** Twenty hex digits. They begin with the time, so that sorting by id sorts by age. */
export function newId(): string {
  return Date.now().toString(16).padStart(12, '0') + randomBytes(4).toString('hex');
}
