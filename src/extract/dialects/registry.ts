// A call that hands over what was declared elsewhere: `registry.Register(pack)`, `server.AddTool(tool, handler)`.
// It adds no pack of its own. It tells under which conditions a pack is served, and with which handler.
import type { Call } from '../evaluate/machine.js';
import { isCertain, optionsOf, presentFields, resolve } from '../evaluate/options.js';
import { force, type Struct, type Value } from '../evaluate/values.js';
import type { Sightings } from '../sightings.js';
import type { Dialect } from './dialect.js';
import { partOf } from './fields.js';

const REGISTERS = /^(must)?(register\w*|add|(add|set)\w*(tool|pack)s?)$/i;
const MAX_WRAPPING = 3;

interface Handed {
  object: Struct;
  handler?: Value;
  isCertain: boolean;
}

/** The declared packs in a value: itself, or those in a list, a pair of results or a `{Tool, Handler}` struct. */
function packsIn(value: Value, handler: Value | undefined, call: Call, sightings: Sightings, depth = 0): Handed[] {
  if (depth > MAX_WRAPPING) return [];
  const found = optionsOf(value).flatMap((known): Handed[] => {
    const within = (inner: Value, paired: Value | undefined): Handed[] =>
      packsIn(inner, paired, call, sightings, depth + 1);
    if (known.kind === 'list')
      return known.items.flatMap((item) => within(item, known.isTuple ? known.items[1] : handler));
    if (known.kind !== 'struct') return [];
    if (sightings.declarationOf(known)) return [{ object: known, handler, isCertain: true }];
    const inner = presentFields(known).find(([key]) => /^(tool|pack|definition)$/i.test(key));
    return inner ? within(inner[1].value, partOf(known, 'handler', call.scope) ?? handler) : [];
  });
  return isCertain([force(value)]) ? found : found.map((handed) => ({ ...handed, isCertain: false }));
}

export const registry: Dialect = {
  languages: ['go', 'python', 'typescript'],
  cue: /\.((Add|Set)\w*Tools?|Register(Pack|Tool)s?)\(|(eg|egistry|acks)\.(Must)?[rR]egister\(/,

  called(call, sightings) {
    const { callee, name, args, receiver, at } = call;
    if (!REGISTERS.test(name)) return undefined;
    const handed = args.flatMap((value, position) => packsIn(value, args[position + 1], call, sightings));
    const server = receiver && resolve(receiver);
    const isServerMethod = callee.kind === 'unknown' && /^(Add|Set)Tools?$/.test(name);
    for (const { object, handler, isCertain: isSure } of handed) {
      const declared = sightings.declarationOf(object)!;
      const current = partOf(object, 'name', call.scope) ?? declared.name;
      const definition = {
        ...declared,
        name: current,
        server,
        ...(handler && resolve(handler).kind === 'closure' && { handler }),
      };
      sightings.add(isServerMethod ? 'registered' : 'handed', definition, at, isSure);
    }
    const isOpaque =
      handed.length === 0 &&
      args.some((value) =>
        optionsOf(value).some((known) => known.kind === 'unknown' || (known.kind === 'struct' && known.isOpen)),
      );

    if (isOpaque && (isServerMethod || (args.length === 1 && server)))
      sightings.addOpaque(at, isServerMethod ? undefined : server);
    return undefined;
  },
};
