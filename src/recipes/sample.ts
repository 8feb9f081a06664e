import type { Json } from '../base/json.js';
import type { Shape } from '../pipelines/shape.js';

/** An end for schemas that refer to themselves. */
const SAMPLE_DEPTH = 4;
const LONGEST_SAMPLE = 64;

function bound({ schema }: Shape, keyword: string): number | undefined {
  const value = schema[keyword];
  return typeof value === 'number' ? value : undefined;
}

function least(shape: Shape, keyword: 'minLength' | 'minItems'): number {
  return Math.min(Math.max(1, bound(shape, keyword) ?? 1), LONGEST_SAMPLE);
}

function sampleNumber(shape: Shape): number {
  const lowest = bound(shape, 'minimum') ?? (bound(shape, 'exclusiveMinimum') ?? -Infinity) + 1;
  const highest = bound(shape, 'maximum') ?? (bound(shape, 'exclusiveMaximum') ?? Infinity) - 1;
  return Math.min(Math.max(1, lowest), highest);
}

/** A value for a contributor to replace: one that the schema gives, else the plainest that fits it. */
export function sampleOf(name: string, shape: Shape, depth = SAMPLE_DEPTH): Json {
  const { examples, default: fallback, const: only, enum: choices } = shape.schema;
  const given = (Array.isArray(examples) ? (examples[0] as Json) : undefined) ?? fallback ?? only ?? choices?.[0];
  if (given !== undefined) return given;
  const inner = (key: string | number): Json =>
    sampleOf(typeof key === 'string' ? key : name, shape.child(key)!, depth - 1);
  switch (shape.types.find((type) => type !== 'null')) {
    case 'integer':
    case 'number':
      return sampleNumber(shape);
    case 'boolean':
      return false;
    case 'array':
      return depth === 0 ? [] : Array.from({ length: least(shape, 'minItems') }, () => inner(0));
    case 'object':
      return depth === 0 ? {} : Object.fromEntries(shape.requiredNames.map((field) => [field, inner(field)]));
    default:
      return `my-${name}`.padEnd(least(shape, 'minLength'), 'x').slice(0, bound(shape, 'maxLength'));
  }
}
