// Type annotations, as pydantic turns them into JSON Schema.
import { own } from '../../base/json.js';
import type { JsonSchema } from '../../catalog/model.js';
import { inheritedMember, lineageOf } from '../evaluate/classes.js';
import { evaluate } from '../evaluate/expressions.js';
import { itemsOf, optionsOf, proseOf, resolve, textOf } from '../evaluate/options.js';
import type { Scope } from '../evaluate/scope.js';
import { isNothing, nameOfType, UNKNOWN, type Known, type Unknown, type Value } from '../evaluate/values.js';
import { quotedType } from '../languages/python/quoted-type.js';
import type { Expression } from '../languages/syntax.js';
import { mergeAlternatives } from './index.js';
import { modelSchema } from './pydantic.js';
import { defined, enumSchema, FORMATS, unknownSchema, type Reading } from './reading.js';

const TYPES: [name: RegExp, type: string][] = [
  [
    /^(str|bytes|(File|Directory|New|Pure)?Path|(Strict|Secret|Any)Str|constr|LiteralString|timedelta|UUID\d|\w+Datetime)$/,
    'string',
  ],
  [/^(int|conint|\w+(ive|ict)Int)$/, 'integer'],
  [/^(float|confloat|\w+(ive|ict)Float)$/, 'number'],
  [/^(Strict)?bool$/i, 'boolean'],
  [/^(list|set|frozenset|tuple|(Mutable)?Sequence|Iterable|Collection|deque|conlist)$/i, 'array'],
  [/^((Ordered|default)?dict|(Mutable)?Mapping|TypedDict)$/i, 'object'],
];

const LIMIT_KEYWORDS = {
  ge: 'minimum',
  le: 'maximum',
  gt: 'exclusiveMinimum',
  lt: 'exclusiveMaximum',
  pattern: 'pattern',
};
const WRAPPER = /^(Annotated|Required|NotRequired|ReadOnly|Final|SkipValidation|InitVar)$/;

export const argument = (call: Unknown, name: string): Value | undefined => call.named?.fields.get(name)?.value;
export const isField = (value: Known): value is Unknown =>
  value.kind === 'unknown' && /^[fF]ield$/.test(value.name ?? '');

/** An annotation in quotes names a type that is declared later. */
export function annotationOf(syntax: Expression, scope: Scope): Known {
  const type = resolve(evaluate(syntax, scope));
  const quoted = textOf(type);
  return quoted === undefined ? type : resolve(evaluate(quotedType(quoted), scope));
}

/** The type, and all that it wraps or joins. */
export function partsOf(type: Known): Known[] {
  const parts = new Set([type]);
  for (const part of parts) {
    if (part.kind !== 'unknown' || !(WRAPPER.test(part.name ?? '') || /^(Optional|Union)$/.test(part.name ?? '')))
      continue;
    for (const inner of part.args ?? []) parts.add(resolve(inner));
  }
  return [...parts];
}

export function constraintsOf(call: Unknown, { type, anyOf }: JsonSchema, reading: Reading): JsonSchema {
  const unit = (type ?? anyOf?.[0]?.type) === 'array' ? 'Items' : 'Length';
  const names = { ...LIMIT_KEYWORDS, min_length: `min${unit}`, max_length: `max${unit}` };
  const limits = Object.entries(names).map(([name, keyword]) => [
    keyword,
    reading.json(argument(call, name)) ?? undefined,
  ]);
  return defined({ description: proseOf(argument(call, 'description')), ...Object.fromEntries(limits) });
}

function annotated([first, ...notes]: Value[], reading: Reading): JsonSchema {
  let schema = readType(first, reading);
  for (const note of notes.map(resolve)) {
    schema = {
      ...schema,
      ...(isField(note) ? constraintsOf(note, schema, reading) : defined({ description: proseOf(note) })),
    };
  }
  return schema;
}

function librarySchema(type: Unknown, reading: Reading): JsonSchema {
  const { name = '', args = [] } = type;
  if (WRAPPER.test(name)) return annotated(args, reading);
  if (name === 'Any' || name === 'object') return {};
  if (name === 'Literal') {
    const schema = enumSchema(
      reading.choices(args.flatMap((value) => (resolve(value).kind === 'list' ? itemsOf(value) : value))),
    );
    if (schema.enum?.includes(null) && schema.enum.every((value) => value === null || typeof value === 'string'))
      return { ...schema, type: ['string', 'null'] };
    return schema.enum?.every(Number.isInteger) ? { ...schema, type: 'integer' } : schema;
  }
  if (name === 'Optional' || name === 'Union') {
    const branches = args.map((branch) => readType(branch, reading));
    const flat = branches.flatMap((branch): JsonSchema[] =>
      branch.anyOf && Object.keys(branch).length === 1 ? branch.anyOf : [branch],
    );
    return { anyOf: name === 'Optional' ? [...flat, { type: 'null' }] : flat };
  }
  if (name === 'Decimal') return { anyOf: [{ type: 'number' }, { type: 'string' }] };
  const format = own(FORMATS, name.toLowerCase());
  const jsonType = format ? 'string' : TYPES.find(([pattern]) => pattern.test(name))?.[1];
  if (!jsonType) return unknownSchema();
  const element =
    args.length > 0 && name !== 'TypedDict' ? readType(args.at(jsonType === 'object' ? -1 : 0), reading) : {};
  const schema = defined({
    type: jsonType,
    format,
    items: jsonType === 'array' ? element : undefined,
    additionalProperties: jsonType === 'object' ? element : undefined,
  });
  return { ...schema, ...constraintsOf(type, schema, reading) };
}

export function pythonSchema(type: Known, reading: Reading): JsonSchema {
  if (type.kind === 'unknown') return librarySchema(type, reading);
  if (type.kind !== 'class') return isNothing(type) ? { type: 'null' } : unknownSchema();
  const root = lineageOf(type).find((base) => nameOfType(base) === 'RootModel');
  if (root?.kind === 'unknown') return readType(root.args?.[0], reading);
  if (!lineageOf(type).some((base) => base.kind === 'unknown' && /Enum$/.test(base.name ?? '')))
    return modelSchema(type, reading);
  const members = type.syntax.members.filter(
    ({ name, value }) => !name.startsWith('_') && value?.kind !== 'function' && value?.kind !== 'decorated',
  );
  const isText = lineageOf(type).some((base) => /^(str|StrEnum)$/.test(nameOfType(base)));
  return enumSchema(
    reading.choices(members.map(({ name }) => inheritedMember(type, name) ?? UNKNOWN)),
    isText ? 'string' : undefined,
  );
}

export function readType(value: Value | undefined, reading: Reading): JsonSchema {
  const options = optionsOf(value ?? UNKNOWN);
  return mergeAlternatives(
    options.map((type) => reading.visit(type, unknownSchema(), () => pythonSchema(type, reading))),
    reading,
  );
}
