import type { HandlerFields } from '../../catalog/model.js';
import { resolve } from '../evaluate/options.js';
import { byAuthority } from '../packs.js';
import type { Named } from '../naming.js';
import { fieldsRead } from './reads.js';
import { fieldsWritten } from './writes.js';

/** Reads the handler of a pack, if its source has one. */
export function readHandler(sightings: Named[]): HandlerFields | undefined {
  for (const { definition } of byAuthority(sightings)) {
    const handler = resolve(definition.handler);
    if (handler.kind === 'closure') return { reads: fieldsRead(handler), ...fieldsWritten(handler) };
  }
  return undefined;
}
