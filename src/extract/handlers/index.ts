import type { HandlerFields } from '../../catalog/model.js';
import { resolve } from '../evaluate/options.js';
import type { Value } from '../evaluate/values.js';
import { byAuthority } from '../packs.js';
import type { Named } from '../naming.js';
import { armOf } from './dispatch.js';
import { fieldsRead } from './reads.js';
import { fieldsWritten } from './writes.js';

/** Reads the handler of a pack, if its source has one: its own function, or its arm of one that all tools share. */
export function readHandler(
  sightings: Named[],
  dispatchers: Value[],
  isTool: (name: string) => boolean,
): HandlerFields | undefined {
  const own = byAuthority(sightings)
    .map(({ definition }) => resolve(definition.handler))
    .find((handler) => handler.kind === 'closure');
  const handler = own ?? armOf(dispatchers, sightings[0]!.name, isTool);
  return handler && { reads: fieldsRead(handler), ...fieldsWritten(handler) };
}
