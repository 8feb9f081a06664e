// Mastra: `new MCPServer({ tools: { fire } })` serves each tool under its key, whatever its `id`.
import { fieldsIn, mayBeAbsent, resolve } from '../evaluate/options.js';
import { constant, force } from '../evaluate/values.js';
import type { Dialect } from './dialect.js';
import { withOptionalInput } from './fields.js';

export const mastra: Dialect = {
  languages: ['typescript'],
  cue: /\bnew MCPServer\(\{/,

  called({ callee, name, args: [options], scope, at }, sightings) {
    const tools =
      callee.kind === 'unknown' && name === 'MCPServer' && options && fieldsIn(options).fields.get('tools')?.value;
    if (!tools || resolve(tools).kind === 'list') return undefined;
    const { fields, isOpen } = fieldsIn(tools);
    for (const [key, cell] of fields) {
      const made = resolve(cell.value);
      const object = made.kind === 'unknown' && made.name === 'createTool' ? resolve(made.args?.[0]) : made;
      const definition =
        object.kind === 'struct' ? withOptionalInput(object, scope, at) : { kind: 'tool' as const, at };
      sightings.add('registered', { ...definition, name: constant(key) }, at, !mayBeAbsent(force(cell.value)));
    }
    if (isOpen) sightings.addOpaque(at);
    return undefined;
  },
};
