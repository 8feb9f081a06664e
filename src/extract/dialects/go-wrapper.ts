// A function of the project or of a small library that takes a name, a description and a typed handler,
// and finds the schema by reflection: `MustTool("kiln_fire", "Fires the kiln.", fire)`.
import type { Call } from '../evaluate/machine.js';
import { proseOf, resolve, textOf } from '../evaluate/options.js';
import { lazy, type Known } from '../evaluate/values.js';
import { goSchema, type Generator } from '../schemas/go.js';
import type { Definition, Dialect } from './dialect.js';
import { schemaIn } from './fields.js';
import { handlerTypes } from './go-handlers.js';
import { annotationsBy } from './mcp-go.js';

const REQUIRED_BY_TAG = /RequiredFromJSONSchemaTags:\s*true|jsonschema:"([^"]*,)?(required[,"]|description=)/;

/** Names that a wrapper of tools may have, and so may one of commands or routes. */
const VAGUE_NAME = /^(must)?(add|register|define)$|tool/i;

/** Which rule the wrapper follows shows in its own file, or in how the file of the struct writes its tags. */
function generatorOf({ callee }: Call, input: Known): Generator | undefined {
  const files = [callee, input].flatMap((value) => ('syntax' in value ? value.syntax.at.source.text : []));
  if (files.some((text) => REQUIRED_BY_TAG.test(text))) return 'by tag';
  return files.some((text) => text.includes('modelcontextprotocol/go-sdk')) ? 'official' : undefined;
}

/** `RegisterTool(name, description, schema, handler)` on an interface, which cannot be followed. */
function withOwnSchema({ callee, name: method, args, at }: Call): Definition | undefined {
  if (callee.kind !== 'unknown' || !/^(Register|Add)Tool$/.test(method) || args.length !== 4) return undefined;
  const [name, description, schema, handler] = args;
  const isOfThatForm = textOf(name) && proseOf(description) !== undefined && resolve(schema).kind !== 'closure';
  return isOfThatForm ? { kind: 'tool', name: name!, at, description, input: schemaIn(schema), handler } : undefined;
}

export const goWrapper: Dialect = {
  languages: ['go'],
  cue: /\b([Mm]ust|[Nn]ew|[Rr]egister|[Aa]dd|[Cc]reate|[Mm]ake|[Dd]efine|Convert)\w*Tool[([]/,

  called(call, sightings) {
    const { name: callee, args, at } = call;
    const stated = withOwnSchema(call);
    if (stated) return void sightings.add('declared', stated, at);
    const isPlainlyTool = /Tool$/.test(callee);
    if (!(isPlainlyTool || VAGUE_NAME.test(callee)) || args.length < 3) return undefined;
    const position = args.findIndex((value, index) => index > 1 && resolve(value).kind === 'closure');
    const [name, description] = position < 0 ? [] : args.slice(position - 2, position);
    if (!name || !/^(constant|unknown)$/.test(resolve(name).kind) || proseOf(description) === undefined)
      return undefined;
    const types = handlerTypes(args[position]);
    if (types?.input.kind !== 'class') return undefined;
    const { handler, input } = types;
    const annotations = lazy(() => annotationsBy(args.slice(position + 1), call));
    sightings.add(
      isPlainlyTool ? 'declared' : 'guessed',
      {
        kind: 'tool',
        name,
        at,
        description,
        handler,
        annotations,
        input: (reading) => goSchema(input, reading, generatorOf(call, input)),
      },
      at,
    );
    return undefined;
  },
};
