import type { Pack } from '../catalog/model.js';
import { fieldsOf } from '../catalog/schema.js';

/** A step that returns the first passes it on, as the second, to later steps that need a session. */
export const SESSION_OUTPUT = 'session_id';
export const SESSION_INPUT = '_session_id';

export function needsSession(pack: Pack | undefined, ambientInputs: readonly string[] = []): boolean {
  if (ambientInputs.includes(SESSION_INPUT)) return true;
  return fieldsOf(pack?.input ?? {}).some(({ name }) => name === SESSION_INPUT);
}
