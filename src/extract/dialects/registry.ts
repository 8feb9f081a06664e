// A call that hands over what was declared elsewhere: `registry.Register(pack)`, `server.AddTool(tool, handler)`.
// It tells under which conditions a pack is served, and with which handler.
import type { Call } from '../evaluate/machine.js';
import { isCertain, optionsOf, presentFields, resolve } from '../evaluate/options.js';
import { force, nameOfType, type Struct, type Value } from '../evaluate/values.js';
import type { Sightings } from '../sightings.js';
import type { Definition, Dialect } from './dialect.js';
import { definitionOf, partOf } from './fields.js';

const REGISTERS = /^(must)?(register\w*|add|(add|set)\w*(tool|pack)s?)$/i;
const SERVER_METHOD = /^(Add|Set)(Task)?Tools?$/;
const MAX_WRAPPING = 3;

/** Looks through the arguments of one call for packs. */
class Handover {
  readonly packs: { definition: Definition; isSure: boolean }[] = [];
  hasUnknown = false;

  constructor(
    private readonly call: Call,
    private readonly sightings: Sightings,
  ) {}

  /** A pack may stand alone, or in a list, a pair of results or a `{Tool, Handler}` struct. */
  search(value: Value, handler: Value | undefined, wasSure = true, depth = 0): void {
    if (depth > MAX_WRAPPING) return;
    const isSure = wasSure && isCertain([force(value)]);
    const descend = (inner: Value, paired = handler): void => this.search(inner, paired, isSure, depth + 1);
    for (const known of optionsOf(value)) {
      if (known.kind === 'list' && known.isTuple) descend(known.items[0]!, known.items[1]);
      else if (known.kind === 'list') known.items.forEach((item) => descend(item));
      else if (known.kind === 'unknown' || (known.kind === 'struct' && known.isOpen && known.fields.size === 0))
        this.hasUnknown = true;
      else if (known.kind === 'struct' && !this.#take(known, handler, isSure)) {
        const inner = presentFields(known).find(([key]) => /^(tool|pack|definition)$/i.test(key));
        if (inner) descend(inner[1].value, partOf(known, 'handler', this.call.scope));
      }
    }
  }

  /** Gives whether the object is a pack. One that was made empty and filled in since is known by its type. */
  #take(object: Struct, handler: Value | undefined, isSure: boolean): boolean {
    const { scope, at, receiver } = this.call;
    const name = partOf(object, 'name', scope);
    const isOfPackType = name && scope.unit.language === 'go' && /^(Tool|Pack)$/.test(nameOfType(object.type));
    const declared =
      this.sightings.declarationOf(object) ?? (isOfPackType ? definitionOf(object, scope, at) : undefined);
    if (!declared) return false;
    const definition = {
      ...declared,
      name: name ?? declared.name,
      server: receiver && resolve(receiver),
      handler: resolve(handler).kind === 'closure' ? handler : declared.handler,
    };
    this.packs.push({ definition, isSure });
    return true;
  }
}

export const registry: Dialect = {
  languages: ['go', 'python', 'typescript'],
  cue: /\.((Add|Set)\w*Tools?|Register(Pack|Tool)s?)\(|(eg|egistry|acks)\.(Must)?[rR]egister\(/,

  called(call, sightings) {
    const { callee, name, args, receiver, at } = call;
    if (!REGISTERS.test(name)) return undefined;
    const isToServer = callee.kind === 'unknown' && SERVER_METHOD.test(name);
    const handover = new Handover(call, sightings);
    const candidates = isToServer && name.endsWith('Tool') ? args.slice(0, 1) : args;
    candidates.forEach((value, position) => handover.search(value, args[position + 1]));

    for (const { definition, isSure } of handover.packs) {
      sightings.add(isToServer ? 'registered' : 'handed', definition, at, isSure);
    }
    const through = callee.kind === 'closure' ? callee.syntax : undefined;
    if (through && handover.packs.length > 0) sightings.intakes.add(through);
    if (handover.hasUnknown && isToServer) sightings.addOpaque(at);
    else if (handover.hasUnknown && receiver && args.length === 1) sightings.addOpaque(at, resolve(receiver), through);
    return undefined;
  },
};
