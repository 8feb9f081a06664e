// The types of Rust, C#, Java and Kotlin ─▶ JSON Schema. A serializer says what becomes of each field.
import type { JsonSchema } from '../../catalog/model.js';
import { Attributes } from '../attributes/attributes.js';
import { lineageOf } from '../evaluate/classes.js';
import { evaluate } from '../evaluate/expressions.js';
import { resolve } from '../evaluate/options.js';
import { nameOfType, UNKNOWN, type Class, type Known, type Value } from '../evaluate/values.js';
import type { MemberSyntax, Place } from '../languages/syntax.js';
import { defined, enumSchema, unknownSchema, type Property, type Reading } from './reading.js';

/** A field, a parameter or a variant of an enum. */
export interface Slot {
  name: string;
  type: Known;
  fallback?: Value;
  attributes: Attributes;
  at: Place;
}

/** What a slot is on the wire. One that is `unknown` may be there or not. */
export type SlotRule =
  | 'absent'
  | 'unknown'
  | 'flattened'
  | { name: string; isRequired: boolean; type?: Known; schema?: JsonSchema; keywords?: Record<string, unknown> };

export interface Serializer {
  /** Whether the schema of a type that may be null says so. */
  statesNull: boolean;
  /** Whether the schema of a type follows from its fields, and not from code of its own. */
  derives(type: Attributes): boolean;
  field(slot: Slot, owner: Class, reading: Reading): SlotRule;
  /** Undefined where it is not written as a plain text. */
  variant(slot: Slot, owner: Attributes): string | undefined;
  /** The schema of an enum of which some variant is no plain text. */
  union?(variants: Slot[], owner: Attributes, reading: Reading): JsonSchema;
}

const SCALARS: [RegExp, JsonSchema][] = [
  [
    /^([sS]tring|str|[cC]har(acter|Sequence)?|Path(Buf)?|U[rR][lLiI]|Uuid|UUID|Guid|TimeSpan|Instant)$/,
    { type: 'string' },
  ],
  [/^((Naive|Local|Offset|Zoned)?(Date|Time|DateTime)(Offset|Only)?)$/, { type: 'string' }],
  [
    /^([iu](\d+|size)|NonZero\w+|[uU]?([iI]nt(16|32|64)?|[lL]ong|[sS]hort)|s?[bB]yte|(Big)?Integer)$/,
    { type: 'integer' },
  ],
  [/^(f32|f64|[fF]loat|[dD]ouble|Single|[dD]ecimal|BigDecimal|Number)$/, { type: 'number' }],
  [/^[bB]ool(ean)?$/, { type: 'boolean' }],
  [/^(Value|Json(Value|Element|Node|Document)|[oO]bject|Any|dynamic)$/, {}],
];
const LIST =
  /^(\[\]|Vec(Deque)?|JsonArray|(I|IReadOnly|Mutable|Array|Linked|Hash|BTree|Index|Immutable)?(List|Set|Collection|Enumerable|Iterable|Array))$/;
const MAP = /^(\w*(Map|Dictionary)|JsonObject)$/;
const NULLABLE = /^(\?|Option|Optional|Nullable)$/;
const POINTER = /^(Box|Arc|Rc|Cow|Parameters)$/;

export const typeArgumentsOf = (type: Known): Known[] =>
  type.kind === 'unknown' ? (type.args ?? []).map(resolve) : [];

export const isNullable = (type: Known): boolean => type.kind === 'unknown' && NULLABLE.test(nameOfType(type));

export const withoutNull = (type: Known): Known => (isNullable(type) ? (typeArgumentsOf(type)[0] ?? UNKNOWN) : type);

/** Whether it is a type of the language or its library that JSON can hold. */
export function isBuiltIn(type: Known): boolean {
  const patterns = [LIST, MAP, ...SCALARS.map(([pattern]) => pattern)];
  return type.kind === 'unknown' && patterns.some((pattern) => pattern.test(nameOfType(type)));
}

export const attributesOf = (type: Class): Attributes => new Attributes(type.syntax, type.scope.within(type));

function slotsOf(owner: Class, isWanted: (member: MemberSyntax) => boolean): Slot[] {
  const scope = owner.scope.within(owner);
  return owner.syntax.members.filter(isWanted).map((member) => ({
    name: member.name,
    type: member.type ? resolve(evaluate(member.type, scope)) : UNKNOWN,
    attributes: new Attributes(member, scope),
    at: member.at,
  }));
}

export function objectOf(
  slots: Slot[],
  ruleOf: (slot: Slot) => SlotRule,
  serializer: Serializer,
  reading: Reading,
): JsonSchema {
  const properties: Property[] = [];
  let isOpen = false;
  for (const slot of slots) {
    const rule = ruleOf(slot);
    if (rule === 'unknown') isOpen = true;
    else if (rule === 'flattened') {
      const inner = typeSchema(withoutNull(slot.type), serializer, reading);
      isOpen ||= !inner.properties || Boolean(inner['x-incomplete']);
      for (const [name, schema] of Object.entries(inner.properties ?? {}))
        properties.push({
          name,
          schema,
          isRequired: !isNullable(slot.type) && Boolean(inner.required?.includes(name)),
        });
    } else if (rule !== 'absent') {
      const schema = {
        ...(rule.schema ?? typeSchema(rule.type ?? slot.type, serializer, reading)),
        ...defined(rule.keywords ?? {}),
      };
      properties.push({ name: rule.name, schema, isRequired: rule.isRequired, at: slot.at });
    }
  }
  return reading.object(properties, isOpen);
}

export function declaredSchema(type: Class, serializer: Serializer, reading: Reading): JsonSchema {
  const attributes = attributesOf(type);
  if (!serializer.derives(attributes)) return unknownSchema();
  if (type.syntax.underlying)
    return typeSchema(resolve(evaluate(type.syntax.underlying, type.scope)), serializer, reading);
  if (attributes.has('enum')) {
    const variants = slotsOf(type, (member) => new Attributes(member, type.scope).has('variant'));
    const names = variants.map((variant) => serializer.variant(variant, attributes));
    if (names.every((name) => name !== undefined)) return enumSchema(names, 'string');
    return serializer.union?.(variants, attributes, reading) ?? unknownSchema();
  }
  const owners = lineageOf(type)
    .filter((ancestor) => ancestor.kind === 'class')
    .toReversed();
  const slots = owners.flatMap((owner) => slotsOf(owner, (member) => Boolean(member.perInstance && member.type)));
  return objectOf(slots, (slot) => serializer.field(slot, type, reading), serializer, reading);
}

function librarySchema(type: Known, serializer: Serializer, reading: Reading): JsonSchema {
  const [name, last] = [nameOfType(type), typeArgumentsOf(type).at(-1)];
  const inner = (): JsonSchema => (last ? typeSchema(last, serializer, reading) : {});
  if (POINTER.test(name)) return inner();
  if (LIST.test(name)) return { type: 'array', items: inner() };
  if (MAP.test(name)) return { type: 'object', additionalProperties: inner() };
  if (!NULLABLE.test(name)) return { ...(SCALARS.find(([pattern]) => pattern.test(name))?.[1] ?? unknownSchema()) };
  const schema = inner();
  if (!serializer.statesNull || typeof schema.type !== 'string') return schema;
  return { ...schema, type: [schema.type, 'null'], ...(schema.enum && { enum: [...schema.enum, null] }) };
}

export function typeSchema(type: Known, serializer: Serializer, reading: Reading): JsonSchema {
  return reading.visit(type, unknownSchema(), () =>
    type.kind === 'class' ? declaredSchema(type, serializer, reading) : librarySchema(type, serializer, reading),
  );
}
