import type { Json } from '../../base/json.js';
import { LIMITS } from '../../base/limits.js';
import type { JsonSchema, Side } from '../../catalog/model.js';
import { isCertain, mayBeAbsent, presentFields, resolve } from '../evaluate/options.js';
import { force, type Value } from '../evaluate/values.js';
import type { Place } from '../languages/syntax.js';

export interface Property {
  name: string;
  schema: JsonSchema;
  isRequired: boolean;
  /** Only some condition adds it. */
  isUncertain?: boolean;
  at?: Place;
}

const MAX_DEPTH = 128;

export const unknownSchema = (): JsonSchema => ({ 'x-incomplete': true });

export const isUnknownSchema = (schema: JsonSchema): boolean =>
  Boolean(schema['x-incomplete']) && Object.keys(schema).length === 1;

/** The reading of one schema, which is bounded though the values may be circular or shared many times over. */
export class Reading {
  /** Where the schema of each property was declared. */
  readonly places = new Map<JsonSchema, Place>();
  /** The schemas of the properties that only some condition adds. */
  readonly uncertain = new Set<JsonSchema>();
  readonly #open = new Set<object>();
  #visits = 0;

  constructor(
    readonly side: Side,
    /** The two differ on whether a field of type `any` is required. */
    readonly zodMajor: 3 | 4,
  ) {}

  /** Gives `fallback` for a value that is already being read, or is past the budget. */
  visit<T>(value: object, fallback: T, read: () => T): T {
    this.#visits += 1;
    if (this.#open.has(value) || this.#open.size >= MAX_DEPTH || this.#visits > LIMITS.sourceItems) return fallback;
    this.#open.add(value);
    const result = read();
    this.#open.delete(value);
    return result;
  }

  object(properties: Property[], isOpen: boolean): JsonSchema {
    for (const { schema, at, isUncertain } of properties) {
      if (at) this.places.set(schema, at);
      if (isUncertain) this.uncertain.add(schema);
    }
    return {
      type: 'object',
      properties: Object.fromEntries(properties.map(({ name, schema }) => [name, schema])),
      required: [...new Set(properties.flatMap(({ name, isRequired }) => (isRequired ? name : [])))],
      ...(isOpen && unknownSchema()),
    };
  }

  /** The value as JSON, if all of it is known. */
  json(value: Value | undefined): Json | undefined {
    const known = value && force(value);
    if (known?.kind === 'constant') return known.value;
    if (known?.kind === 'list') {
      const items = this.visit(known, undefined, () => known.items.map((item) => this.json(item)));
      return items?.every((item) => item !== undefined) ? items : undefined;
    }
    if (known?.kind !== 'struct' || known.isOpen) return undefined;
    const entries = this.visit(known, undefined, () =>
      presentFields(known).map(([key, cell]) => [key, this.json(cell.value)] as const),
    );
    return entries?.every(([, field]) => field !== undefined) ? (Object.fromEntries(entries) as Json) : undefined;
  }

  /** The values that an enum may have on any condition; undefined if any is not known. */
  choices(items: Value[]): Json[] | undefined {
    const values = items.map((item) => this.json(mayBeAbsent(item) || !isCertain([item]) ? resolve(item) : item));
    return values.length > 0 && values.every((value) => value !== undefined) ? [...new Set(values)] : undefined;
  }
}

/** The keywords that have a value. */
export function defined(keywords: Record<string, unknown>): JsonSchema {
  return Object.fromEntries(Object.entries(keywords).filter(([, value]) => value !== undefined));
}

/** A schema that allows just these values, with their type where they share one. */
export function enumSchema(values: Json[] | undefined, fallbackType?: string): JsonSchema {
  const [type = fallbackType, ...others] = new Set(values?.map((value) => (value === null ? 'null' : typeof value)));
  return defined({ type: others.length === 0 ? type : undefined, enum: values });
}

/** Type names and methods of libraries that stand for a string of some format. */
export const FORMATS: Record<string, string> = {
  url: 'uri',
  httpurl: 'uri',
  anyurl: 'uri',
  anyhttpurl: 'uri',
  email: 'email',
  emailstr: 'email',
  uuid: 'uuid',
  datetime: 'date-time',
  date: 'date',
  time: 'time',
  ipv4: 'ipv4',
  ipv6: 'ipv6',
};
