// rmcp's `#[tool]` and `#[prompt]` on a function.
import { attributeDialect, parametersOf, proseIn, type Declared, type Statement } from '../attributes/declared.js';
import { evaluate } from '../evaluate/expressions.js';
import { resolve } from '../evaluate/options.js';
import { constant, nameOfType, type Known, type Value } from '../evaluate/values.js';
import { unknownSchema } from '../schemas/reading.js';
import { schemars, serdeSchema } from '../schemas/serde.js';
import { isNullable, objectOf, typeArgumentsOf, typeSchema, type Slot, type SlotRule } from '../schemas/typed.js';
import type { SchemaReader } from './dialect.js';
import { schemaIn } from './fields.js';

/** Before `Parameters`, each input was an argument marked `#[tool(param)]`, or all were one marked `#[tool(aggr)]`. */
function markedArgument({ name, type, attributes }: Slot): SlotRule {
  if (!attributes.flag('tool', 'param')) return 'absent';
  const description = attributes.text('schemars', 'description') ?? attributes.doc;
  return { name, isRequired: !isNullable(type), keywords: { description } };
}

const inputOf =
  (declared: Declared): SchemaReader =>
  (reading) => {
    const parameters = parametersOf(declared);
    const whole = parameters.find(
      ({ type, attributes }) => nameOfType(type) === 'Parameters' || attributes.flag('tool', 'aggr'),
    );
    return whole ? typeSchema(whole.type, schemars, reading) : objectOf(parameters, markedArgument, schemars, reading);
  };

/** The `T` of a result `Json<T>` or `Result<Json<T>, E>`. */
function outputOf({ subject, scope }: Declared): SchemaReader | undefined {
  const written = subject.kind === 'closure' ? subject.syntax.results?.[0] : undefined;
  const inside = (type: Known | undefined, name: string): Known | undefined =>
    type && nameOfType(type) === name ? typeArgumentsOf(type)[0] : undefined;
  const result = written && resolve(evaluate(written, scope));
  const output = inside(inside(result, 'Result') ?? result, 'Json');
  if (output?.kind !== 'class') return undefined;
  return (reading) => {
    const schema = serdeSchema(output, reading);
    // A generic envelope hides the fields that docs describe.
    return Object.values(schema.properties ?? {}).some((field) => field['x-incomplete'])
      ? { ...schema, ...unknownSchema() }
      : schema;
  };
}

/** Other crates have a `#[tool]` too, and make its inputs in other ways. */
function isOfRmcp({ scope: { unit } }: Declared): boolean {
  return [unit.source, ...unit.tree.above(unit.source.file, 'Cargo.toml')].some(({ text }) => /\brmcp\b/.test(text));
}

function read(declared: Declared, marker: string): Statement | undefined {
  const { subject, name, attributes } = declared;
  if (subject.kind !== 'closure') return undefined;
  const setting = (key: string): Value | undefined => attributes.value(marker, key);
  if (!isOfRmcp(declared))
    return { name: setting('name') ?? constant(name), description: setting('description') ?? proseIn(attributes.doc) };
  const [input, output] = [setting('input_schema') ?? setting('arguments'), setting('output_schema')];
  return {
    name: setting('name') ?? constant(name),
    description: setting('description') ?? proseIn(attributes.doc),
    input: input ? schemaIn(input) : inputOf(declared),
    output: output ? schemaIn(output) : outputOf(declared),
    annotations: setting('annotations'),
  };
}

export const rmcp = attributeDialect(['rust'], /#\[\s*(\w+::)*(tool|prompt)\s*[(\]]/, {
  tool: { kind: 'tools', read },
  prompt: { kind: 'prompts', read },
});
