// The official Go SDK: `mcp.AddTool(server, &mcp.Tool{…}, handler)`.
import { optionsOf } from '../evaluate/options.js';
import { nameOfType, type Known, type Value } from '../evaluate/values.js';
import { goSchema } from '../schemas/go.js';
import { isUnknownSchema, unknownSchema } from '../schemas/reading.js';
import type { Dialect, SchemaReader } from './dialect.js';
import { definitionOf, NO_INPUT } from './fields.js';
import { handlerTypes } from './go-handlers.js';

/** A schema that the tool states comes before the one that the handler's type implies. */
function statedOrImplied(stated: SchemaReader | undefined, type: Known | undefined): SchemaReader {
  return (reading) => {
    const schema = stated?.(reading) ?? unknownSchema();
    if (!isUnknownSchema(schema) || !type) return schema;
    if (reading.side === 'input' && nameOfType(type) === 'any') return NO_INPUT(reading);
    return type.kind === 'class' || (reading.side === 'input' && nameOfType(type) === 'map')
      ? goSchema(type, reading, 'official')
      : schema;
  };
}

/** A library that wraps the SDK takes the same three arguments, under a name of its own. */
const addsTool = (name: string, tool: Value): boolean =>
  name === 'AddTool' ||
  (/^(Must)?(Add|Register)\w*Tool/.test(name) &&
    optionsOf(tool).some((option) => option.kind === 'struct' && nameOfType(option.type) === 'Tool'));

export const goSdk: Dialect = {
  languages: ['go'],
  cue: /\bAddTool[([]/,

  called({ callee, name, args, scope, at }, sightings) {
    const [, tool, handler] = args;
    if (callee.kind !== 'unknown' || !tool || !handler || !addsTool(name, tool)) return undefined;
    sightings.registerEach([tool], at, (object) => {
      const definition = definitionOf(object, scope, at);
      const types = handlerTypes(handler);
      const [input = types?.input, output = types?.output] = (callee.typeArguments ?? []).map(
        (type) => optionsOf(type)[0],
      );
      return {
        ...definition,
        handler,
        input: statedOrImplied(definition.input, input),
        output: statedOrImplied(definition.output, output),
      };
    });
    return callee;
  },
};
