import type { ErrorObject, Options, ValidateFunction } from 'ajv';
import type Ajv from 'ajv';
import { nestsDeeperThan, own } from '../base/json.js';
import { LIMITS } from '../base/limits.js';
import { perObject } from '../base/remember.js';
import { requireLazily } from '../base/require-lazily.js';
import type { JsonSchema } from './model.js';
import { compilePattern, type Pattern } from './pattern.js';

export interface SchemaViolation {
  /** Of the wrong value. For `required` and `additionalProperties`, it ends in the absent or surplus field. */
  path: (string | number)[];
  keyword: string;
  /** Follows the path in a sentence: "is required", "must be string". */
  message: string;
}

/** A pattern that cannot be matched in linear time is not enforced, and the rest of its schema still is. */
function linearPattern(source: string): Pattern & { toString(): string } {
  const pattern = compilePattern(source);
  // ajv tells patterns apart by their `toString`.
  return { test: (text) => pattern?.test(text) ?? true, toString: () => source };
}

const OPTIONS: Options = {
  allErrors: true,
  strict: false,
  logger: false,
  ownProperties: true,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  code: { regExp: Object.assign(linearPattern, { code: 'linearPattern' }) },
};

/** Each schema gets an instance of its own, so that two with one `$id` cannot clash. None can fetch a `$ref`. */
function compile({ $schema: dialect, $async, ...schema }: JsonSchema): ValidateFunction | undefined {
  const isDraft = typeof dialect === 'string' && /draft-0\d/.test(dialect);
  const { default: Validator } = requireLazily<{ default: typeof Ajv }>(isDraft ? 'ajv' : 'ajv/dist/2020.js');
  try {
    return new Validator(OPTIONS).compile(schema);
  } catch {
    return undefined;
  }
}

const validatorOf = perObject(compile);

function pathOf(pointer: string, value: unknown): (string | number)[] {
  let node = value;
  return pointer
    .split('/')
    .slice(1)
    .map((part) => {
      const key = part.replaceAll('~1', '/').replaceAll('~0', '~');
      const isIndex = Array.isArray(node);
      node = own(node as Record<string, unknown>, key);
      return isIndex ? Number(key) : key;
    });
}

function toViolation({ instancePath, keyword, params, message }: ErrorObject, value: unknown): SchemaViolation {
  const path = pathOf(instancePath, value);
  switch (keyword) {
    case 'required':
      return { path: [...path, params.missingProperty], keyword, message: 'is required' };
    case 'additionalProperties':
      return { path: [...path, params.additionalProperty], keyword, message: 'is not a known field' };
    case 'enum':
      return { path, keyword, message: `must be one of ${JSON.stringify(params.allowedValues).slice(1, -1)}` };
    default:
      return { path, keyword, message: message ?? `breaks "${keyword}"` };
  }
}

/**
 * Holds a value to a JSON Schema of 2020-12 or draft-07. Undefined when the schema cannot be used: it is malformed,
 * or has a `$ref` that is remote or only leads back to itself.
 */
export function schemaViolations(schema: JsonSchema, value: unknown): SchemaViolation[] | undefined {
  if (nestsDeeperThan(value, LIMITS.jsonDepth)) {
    return [{ path: [], keyword: 'depth', message: `nests deeper than the limit of ${LIMITS.jsonDepth} levels` }];
  }
  const validate = validatorOf(schema);
  if (!validate) return undefined;
  try {
    validate(value);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  return (validate.errors ?? []).map((error) => toViolation(error, value));
}
