import { wildcardMatcher } from '../base/wildcard.js';
import type { Pack } from '../catalog/model.js';
import type { LiveConfig } from '../config/server.js';

/** The server's word on a tool counts before the source's. A tool of which neither says anything is destructive. */
export function mayCall(name: string, { allow }: LiveConfig, listed?: Pack, declared?: Pack): boolean {
  const readOnly = listed?.annotations?.readOnlyHint ?? declared?.annotations?.readOnlyHint;
  return readOnly === true || wildcardMatcher(allow)(name);
}
