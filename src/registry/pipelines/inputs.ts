import type { JsonObject } from '../../base/json.js';
import { didYouMean } from '../../base/nearest.js';
import type { JsonSchema } from '../../catalog/model.js';
import { schemaViolations } from '../../catalog/validate.js';
import { formatPath } from '../../pipelines/grammar.js';
import { PackError } from '../errors.js';

function faultsOf(name: string, schema: JsonSchema, inputs: JsonObject): string[] {
  if (!Object.hasOwn(inputs, name)) return [`The input "${name}" is required.`];
  const violations = schemaViolations(schema, inputs[name]) ?? [];
  return violations.slice(0, 1).map(({ path, message }) => `The input "${formatPath([name, ...path])}" ${message}.`);
}

/** Fills in the defaults. Inputs that do not fit are refused before any step has an effect. */
export function completeInputs(declared: Record<string, JsonSchema> | undefined, given: JsonObject): JsonObject {
  if (!declared) return given;
  const schemas = Object.entries(declared);
  const defaults = schemas.flatMap(([name, schema]) => (schema.default === undefined ? [] : [[name, schema.default]]));
  const inputs: JsonObject = { ...Object.fromEntries(defaults), ...given };
  const faults = [
    ...Object.keys(given)
      .filter((name) => !Object.hasOwn(declared, name))
      .map((name) => `The pipeline has no input "${name}".${didYouMean(name, Object.keys(declared))}`),
    ...schemas.flatMap(([name, schema]) => faultsOf(name, schema, inputs)),
  ];
  if (faults.length > 0) throw new PackError('invalid_input', faults.join(' '));
  return inputs;
}
