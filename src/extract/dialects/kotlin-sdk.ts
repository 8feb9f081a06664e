// The Kotlin SDK: `server.addTool(name, description, inputSchema) { … }`, and the same for prompts and resources.
import { own } from '../../base/json.js';
import { itemsOf, maybe, optionsOf, resolve } from '../evaluate/options.js';
import type { Value } from '../evaluate/values.js';
import { argumentsOf } from '../models/sdk-object.js';
import { unlessInherited } from './abstract-code.js';
import type { Dialect } from './dialect.js';
import { withOptionalInput } from './fields.js';

const OFFERS: Record<string, string> = {
  addPrompt: 'name description arguments',
  addResource: 'uri name description mimeType',
  addResourceTemplate: 'uriTemplate name description mimeType',
};

function toolIn(registered: Value): Value {
  const known = resolve(registered);
  return (known.kind === 'struct' && known.fields.get('tool')?.value) || registered;
}

/** The handlers that have been seen. A tool that one of them adds is not there at the start. */
const handlers = new WeakSet<object>();

export const kotlinSdk: Dialect = {
  languages: ['kotlin'],
  cue: /\badd(Tools?|Prompt|Resource(Template)?)\s*\(/,

  called(call, sightings) {
    const { callee, name, args, scope, at } = call;
    if (callee.kind !== 'unknown' || !/^add[TPR]/.test(name) || resolve(scope.lookUp(name)).kind === 'closure')
      return undefined;
    const order =
      name === 'addTool' ? 'name description inputSchema title outputSchema annotations' : own(OFFERS, name);
    const object = argumentsOf(call, order ?? 'tools');
    const { fields } = object;
    for (const handler of args) if (handler.kind === 'closure') handlers.add(handler.syntax);
    const isAtStart = !scope.machine.stack.some(({ syntax }) => handlers.has(syntax));
    const isWhole =
      fields.size === 1 && !optionsOf([...fields.values()][0]!.value).some(({ kind }) => kind === 'constant');
    if (name === 'addTools' || (name === 'addTool' && isWhole)) {
      const given = args[0] ?? [...fields.values()][0]!.value;
      const tools = name === 'addTools' ? itemsOf(given).map(toolIn) : [given];
      sightings.registerEach(isAtStart ? tools : tools.map(maybe), at, (tool) => withOptionalInput(tool, scope, at));
    } else if (name === 'addTool') {
      const annotations = fields.get('toolAnnotations')?.value ?? fields.get('annotations')?.value;
      const definition = { ...withOptionalInput(object, scope, at), annotations };
      unlessInherited(at, scope, sightings, () => sightings.add('registered', definition, at, isAtStart));
    } else if (order && !isWhole) {
      object.type = { kind: 'unknown', name: name.slice('add'.length) };
      scope.machine.observer.created(object, scope);
    }
    return undefined;
  },
};
