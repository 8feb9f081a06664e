import type { Json } from '../base/json.js';
import type { JsonSchema } from '../catalog/model.js';
import { compilePattern } from '../catalog/pattern.js';
import { jsonTypeOf } from '../catalog/schema.js';
import { preview } from './expect.js';
import type { Shape } from './shape.js';

interface Bound {
  keyword: string;
  type: string;
  holds: (size: number, limit: number) => boolean;
  demand: (limit: number) => string;
}

const atLeast = (size: number, limit: number): boolean => size >= limit;
const atMost = (size: number, limit: number): boolean => size <= limit;

const BOUNDS: Bound[] = [
  { keyword: 'minimum', type: 'number', holds: atLeast, demand: (limit) => `be at least ${limit}` },
  { keyword: 'maximum', type: 'number', holds: atMost, demand: (limit) => `be at most ${limit}` },
  { keyword: 'exclusiveMinimum', type: 'number', holds: (a, b) => a > b, demand: (limit) => `be above ${limit}` },
  { keyword: 'exclusiveMaximum', type: 'number', holds: (a, b) => a < b, demand: (limit) => `be below ${limit}` },
  { keyword: 'minLength', type: 'string', holds: atLeast, demand: (limit) => `have a length of at least ${limit}` },
  { keyword: 'maxLength', type: 'string', holds: atMost, demand: (limit) => `have a length of at most ${limit}` },
  { keyword: 'minItems', type: 'array', holds: atLeast, demand: (limit) => `have a length of at least ${limit}` },
  { keyword: 'maxItems', type: 'array', holds: atMost, demand: (limit) => `have a length of at most ${limit}` },
];

function unmetBound(value: Json, schema: JsonSchema): string | undefined {
  const size = typeof value === 'string' || Array.isArray(value) ? [...value].length : value;
  if (typeof size !== 'number') return undefined;
  for (const { keyword, type, holds, demand } of BOUNDS) {
    const limit = schema[keyword];
    if (type === jsonTypeOf(value) && typeof limit === 'number' && !holds(size, limit)) return demand(limit);
  }
  return undefined;
}

function unmetDemand(value: Json, shape: Shape): string | undefined {
  const { schema, types } = shape;
  const isFraction = typeof value === 'number' && !Number.isInteger(value);
  if (!shape.allows(jsonTypeOf(value)) || (isFraction && types.includes('integer') && !types.includes('number'))) {
    return `be of type ${types.join(' or ')}`;
  }
  const choices = schema.const === undefined ? schema.enum : [schema.const];
  if (typeof value !== 'object' && Array.isArray(choices) && !choices.includes(value)) {
    return `be one of ${choices.map(preview).join(', ')}`;
  }
  const { pattern } = schema;
  if (typeof value === 'string' && typeof pattern === 'string' && compilePattern(pattern)?.test(value) === false) {
    return `match ${pattern}`;
  }
  return unmetBound(value, schema);
}

/**
 * Why a value cannot stand in a place, as the end of a sentence. It looks at the value itself and not inside it,
 * because the items of a step's input may be references, which a full validator would take for strings.
 */
export function literalFault(value: Json, shape: Shape): string | undefined {
  const demand = unmetDemand(value, shape);
  return demand && `must ${demand}, but is ${preview(value)}`;
}
