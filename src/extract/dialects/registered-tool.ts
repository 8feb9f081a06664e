// The TypeScript SDK gives a handle for each tool, with `remove()`, `disable()`, `enable()` and `update({…})`.
import { fieldsIn, resolve, textOf, truthOf } from '../evaluate/options.js';
import { constant, isNothing, struct, type Value } from '../evaluate/values.js';
import type { Served } from '../serving.js';
import type { Definition, Dialect } from './dialect.js';
import { schemaIn } from './fields.js';

/** Each of the other methods is an update. */
const SHORTHANDS: Record<string, [key: string, value: Value]> = {
  remove: ['name', constant(null)],
  disable: ['enabled', constant(false)],
  enable: ['enabled', constant(true)],
};

/** A handler may turn a tool on, through a handle that could not be followed. */
const ENABLES = /\.enable\(\)|\.update\(\{\s*enabled\b(?!:\s*false)/;

function updated(tool: Served, update: (key: string) => Value | undefined): Served {
  const [name, enabled, input, output] = ['name', 'enabled', 'paramsSchema', 'outputSchema'].map(update);
  const changes = Object.entries({
    description: update('description'),
    annotations: update('annotations'),
    handler: update('callback'),
    input: input && schemaIn(input),
    output: output && schemaIn(output),
  }).filter(([, value]) => value);
  const isEnabled = enabled && truthOf(enabled);
  return {
    ...tool,
    name: textOf(name) ?? tool.name,
    isOff: (name && isNothing(resolve(name))) || (enabled ? isEnabled === false : tool.isOff),
    isGuardedDirectly: tool.isGuardedDirectly || (enabled !== undefined && isEnabled === undefined),
    definition: { ...tool.definition, ...(Object.fromEntries(changes) as Partial<Definition>) },
  };
}

export const registeredTool: Dialect = {
  languages: ['typescript'],

  called({ callee, name, args, at }, sightings) {
    const handle = callee.kind === 'unknown' && callee.of?.kind === 'unknown' ? callee.of : undefined;
    if (!handle?.args || !/tool/i.test(handle.name ?? '') || !/^(update|remove|(en|dis)able)$/.test(name))
      return undefined;
    const { fields } = fieldsIn(name === 'update' ? (args[0] ?? struct()) : struct([SHORTHANDS[name]!]));
    const update = (key: string): Value | undefined => fields.get(key)?.value;
    if (resolve(update('name')).kind === 'unknown')
      sightings.unfollowed.push({ at, reason: 'the name is built at run time' });
    sightings.addEdit({
      change: (tool) => (tool.definition.call === handle.args ? updated(tool, update) : tool),
      undoneBy: truthOf(update('enabled') ?? constant(true)) === false ? ENABLES : undefined,
    });
    return undefined;
  },
};
