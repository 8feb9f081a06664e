// Values ─▶ JSON Schema, whichever way the source states a schema.
import { isDeepStrictEqual } from 'node:util';
import type { JsonSchema } from '../../catalog/model.js';
import { decodeJson } from '../evaluate/library/functions.js';
import { optionsOf, resolve, textOf } from '../evaluate/options.js';
import { isNothing, rootOf, struct, type Known, type Unknown, type Value } from '../evaluate/values.js';
import { arkTypeSchema, isArkType } from './arktype.js';
import { schemaAsValue } from './as-value.js';
import { literalSchema, TYPE_NAMES } from './literal.js';
import { isUnknownSchema, Reading, unknownSchema } from './reading.js';
import { typeBoxSchema } from './typebox.js';
import { isValibot, valibotSchema } from './valibot.js';
import { shapeOf } from './zod-objects.js';
import { zodField } from './zod.js';

/** Functions that turn a type into its JSON Schema. */
const CONVERTER = /json_?schema|^(schema|For|Reflect|zodSchema)$/i;

/** `zodToJsonSchema`, by whatever name it is imported. */
function isZod3Converter(call: Unknown): boolean {
  const root = /^(default|zodToJsonSchema|)$/.test(call.name ?? '') ? rootOf(call) : undefined;
  return root?.kind === 'unknown' && root.module === 'zod-to-json-schema';
}

/** What a call such as `zodToJsonSchema(Args)`, `Args.model_json_schema()` or `jsonschema.For[Args]()` converts. */
function converted(call: Unknown): Value | undefined {
  const { name, of: owner, args, typeArguments } = call;
  if (!args || !(CONVERTER.test(name ?? '') || isZod3Converter(call))) return undefined;
  if (owner?.kind === 'class') return owner;
  if (owner?.kind === 'unknown' && owner.name === 'TypeAdapter') return owner.args?.[0];
  // A schema's own method takes options, and a library's function takes the schema.
  const subject = owner?.kind === 'unknown' && owner.args ? owner : (typeArguments?.[0] ?? args[0] ?? owner);
  const example = name === 'Reflect' ? resolve(subject) : undefined;
  return example?.kind === 'struct' ? example.type : subject;
}

function definitionName({ args = [] }: Unknown): string | undefined {
  const options = resolve(args[1]);
  return textOf(options.kind === 'struct' ? options.fields.get('name')?.value : options);
}

/** The converted schemas that code has looked into, and may since have changed. */
const opened = new WeakMap<Unknown, Known>();

/** A converted schema as an object, the same one each time. Any other value stands for itself. */
export function open(call: Unknown, outer?: Reading): Known {
  if (!converted(call)) return call;
  if (!opened.has(call)) {
    opened.set(call, call);
    const reading = new Reading('input', isZod3Converter(call) ? 3 : (outer?.zodMajor ?? 4));
    const schema = readSchema(call, reading);
    if (!isUnknownSchema(schema)) opened.set(call, objectMadeBy(call, schema, reading));
  }
  return opened.get(call)!;
}

/** Given a name, `zodToJsonSchema` files the schema under it. */
function objectMadeBy(call: Unknown, schema: JsonSchema, reading: Reading): Known {
  const [object, name] = [schemaAsValue(schema, reading), definitionName(call)];
  if (name !== undefined) object.fields.set('definitions', { value: struct([[name, schemaAsValue(schema, reading)]]) });
  return object;
}

/** The plain value behind `Args.shape`, a converted schema, or a member of either; else the value itself. */
export function expand(value: Value, reading = new Reading('input', 4)): Value {
  const known = resolve(value);
  if (known.kind !== 'unknown') return value;
  return reading.visit<Value>({}, value, () => {
    if (converted(known)) return open(known, reading);
    if (!known.of || known.args) return value;
    if (
      known.name === 'entries' &&
      known.of.kind === 'unknown' &&
      isValibot(known.of) &&
      /object$/i.test(known.of.name ?? '')
    )
      return known.of.args?.[0] ?? value;
    const shape = known.name === 'shape' ? shapeOf(known.of, reading) : undefined;
    if (shape) return { ...struct(), ...shape };
    const owner = expand(known.of, reading);
    return (owner.kind === 'struct' && owner !== known.of && owner.fields.get(known.name ?? '')?.value) || value;
  });
}

function schemaOfUnknown(value: Unknown, reading: Reading): JsonSchema {
  const changed = reading.side === 'input' ? opened.get(value) : undefined;
  if (changed?.kind === 'struct') return literalSchema(changed, reading);
  const subject = converted(value);
  if (subject) return readSchema(subject, reading);
  const expanded = expand(value, reading);
  if (expanded !== value) return readSchema(expanded, reading);
  if (isValibot(value)) return valibotSchema(value, reading);
  if (isArkType(value)) return arkTypeSchema(value, reading);
  return typeBoxSchema(value, reading) ?? zodField(value, reading).schema;
}

function schemaOfKnown(value: Known, reading: Reading): JsonSchema {
  switch (value.kind) {
    case 'struct':
      return literalSchema(value, reading);
    case 'unknown':
      return schemaOfUnknown(value, reading);
    case 'class':
      return value.scope.semantics.schemaOfType(value, reading);
    case 'constant': {
      if (value.value === 'any' || value.value === '' || value.value === true) return {};
      const type = TYPE_NAMES.get(String(value.value));
      if (type) return { type };
      const decoded = decodeJson(value);
      return decoded.kind === 'struct' ? literalSchema(decoded, reading) : unknownSchema();
    }
    default:
      return unknownSchema();
  }
}

/** A schema that is known only in part may require a field without showing it. */
const isSilentOn = (name: string, schema: JsonSchema): boolean =>
  Boolean(schema['x-incomplete']) && (!schema.required?.length || !Object.hasOwn(schema.properties ?? {}, name));

/** One schema for several that a condition chooses between: every field of any, required only if in all. */
export function mergeAlternatives(schemas: JsonSchema[], reading: Reading): JsonSchema {
  // Beside an object's schema, an empty one is what code falls back on when it fails.
  const isFallback = (schema: JsonSchema): boolean =>
    Object.keys(schema).length === 0 && schemas.some(({ properties }) => properties);
  const known = schemas.filter((schema) => !isUnknownSchema(schema) && !isFallback(schema));
  const [first] = known;
  if (!first || schemas.length === 1) return first ?? unknownSchema();
  if (!known.every(({ properties }) => properties)) {
    if (known.some(({ type }) => type !== first.type)) return { anyOf: known };
    const isShared = ([keyword, value]: [string, unknown]): boolean =>
      keyword === 'description' || known.every((other) => isDeepStrictEqual(other[keyword], value));
    return Object.fromEntries(Object.entries(first).filter(isShared));
  }
  const fields = known.flatMap(({ properties }) => Object.entries(properties!));
  for (const [name, field] of fields) {
    if (!known.every(({ properties }) => Object.hasOwn(properties!, name))) reading.uncertain.add(field);
  }
  return {
    ...first,
    properties: Object.fromEntries(fields),
    required: [...new Set(known.flatMap(({ required }) => required ?? []))].filter((name) =>
      known.every((schema) => schema.required?.includes(name) || isSilentOn(name, schema)),
    ),
    ...(schemas.some((schema) => schema['x-incomplete']) && unknownSchema()),
  };
}

export function readSchema(value: Value | undefined, reading: Reading): JsonSchema {
  const options = value ? optionsOf(value).filter((option) => !isNothing(option)) : [];
  const read = (option: Known): JsonSchema =>
    reading.visit(option, unknownSchema(), () => schemaOfKnown(option, reading));
  const usual = options.filter((option) => option.kind !== 'unknown' || !option.isUnusual);
  const schema = mergeAlternatives((usual.length > 0 ? usual : options).map(read), reading);
  // The schema of a plain start is given, and fields that only a setting adds are left unchecked.
  return usual.length < options.length && schema.properties ? { ...schema, ...unknownSchema() } : schema;
}
