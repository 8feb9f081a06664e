// A low-level server's handler for `tools/list`. What it returns is the list.
import { invoke } from '../evaluate/calls.js';
import type { Call } from '../evaluate/machine.js';
import { either, itemsOf, optionsOf, resolve, textOf } from '../evaluate/options.js';
import { MORE, nameOfType, UNKNOWN, UNSEEN, type Known, type Value } from '../evaluate/values.js';
import type { Sightings } from '../sightings.js';
import type { Dialect } from './dialect.js';
import { definitionOf } from './fields.js';

function handlerIn({ callee, name, args, named }: Call): Value | undefined {
  if (callee.kind !== 'unknown') return undefined;
  if (name === 'list_tools' && callee.args) return args[0];
  if (name !== 'setRequestHandler') return named?.fields.get('on_list_tools')?.value;
  const isList = nameOfType(resolve(args[0])) === 'ListToolsRequestSchema' || textOf(args[0]) === 'tools/list';
  return isList ? args[1] : undefined;
}

/** The list itself, or a result that holds it as `tools`. */
function listIn(result: Known): Value {
  const holder = result.kind === 'unknown' ? result.named : result;
  return holder?.kind === 'struct' ? (holder.fields.get('tools')?.value ?? UNKNOWN) : result;
}

function registerListed(handler: Value, { scope, at }: Call, sightings: Sightings): void {
  const results = optionsOf(invoke(handler, { args: UNSEEN, scope, at }));
  const items = itemsOf(either(results.map(listIn)));
  // An empty list is one that is filled by code that was not followed.
  sightings.registerEach(items.length > 0 ? items : [MORE], at, (tool) => definitionOf(tool, scope, at));
}

export const listTools: Dialect = {
  languages: ['python', 'typescript'],
  cue: /setRequestHandler\(\s*(\w+\.)?(ListTools|['"]tools\/list)|@[\w.]+\.list_tools\b|\.list_tools\(\)\(|\bon_list_tools\b/,

  called(call, sightings) {
    const handler = handlerIn(call);
    // The handler runs once the server is set up, and not where it is installed.
    if (handler) sightings.afterwards.push(call.scope.machine.bound(() => registerListed(handler, call, sightings)));
    return undefined;
  },
};
