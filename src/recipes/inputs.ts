import { PackdocsError } from '../base/errors.js';
import { own, type Json, type JsonObject } from '../base/json.js';
import { schemaViolations } from '../catalog/validate.js';
import { formatPath } from '../pipelines/grammar.js';
import { literalFault } from '../pipelines/literal.js';
import { Shape } from '../pipelines/shape.js';
import type { Recipe, RecipeInput } from './model.js';

const exampleOf = (input: RecipeInput): Json => ('example' in input ? input.example! : input.default!);

function parseTyped(text: string, input: RecipeInput): Json {
  const { types } = new Shape(input);
  if (types.length > 0 ? types.includes('string') : typeof exampleOf(input) === 'string') return text;
  try {
    return JSON.parse(text) as Json;
  } catch {
    // The schema then says what it should have been.
    return text;
  }
}

function typedValue(name: string, text: string, input: RecipeInput, file: string): Json {
  const value = parseTyped(text, input);
  const refuse = (path: (string | number)[], fault: string): Error =>
    new PackdocsError(`The input "${formatPath([name, ...path])}" of ${file} ${fault}.`);
  const fault = literalFault(value, new Shape(input));
  if (fault) throw refuse([], fault);
  const [violation] = schemaViolations(input, value) ?? [];
  if (violation) throw refuse(violation.path, violation.message);
  return value;
}

/** The examples, but for what was typed on the command line. Throws a `PackdocsError` for a value that does not fit. */
export function inputsOf({ inputs, file }: Recipe, typed?: Readonly<Record<string, string>>): JsonObject {
  const values = Object.entries(inputs).map(([name, input]) => {
    const text = own(typed, name);
    return [name, text === undefined ? exampleOf(input) : typedValue(name, text, input, file)];
  });
  return Object.fromEntries(values) as JsonObject;
}
