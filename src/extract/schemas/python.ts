// Type annotations, as pydantic turns them into JSON Schema.
import { own } from '../../base/json.js';
import type { JsonSchema } from '../../catalog/model.js';
import { declaredFields, inheritedMember, lineageOf } from '../evaluate/classes.js';
import { evaluate } from '../evaluate/expressions.js';
import { itemsOf, optionsOf, proseOf, resolve, textOf } from '../evaluate/options.js';
import type { Scope } from '../evaluate/scope.js';
import {
  isNothing,
  nameOfType,
  UNKNOWN,
  type Class,
  type Closure,
  type Known,
  type Unknown,
  type Value,
} from '../evaluate/values.js';
import { parameterDocs } from '../languages/python/docstring.js';
import { quotedType } from '../languages/python/quoted-type.js';
import type { Expression, Place } from '../languages/syntax.js';
import { mergeAlternatives } from './index.js';
import { defined, enumSchema, FORMATS, unknownSchema, type Property, type Reading } from './reading.js';

const TYPES: [name: RegExp, type: string][] = [
  [
    /^(str|bytes|(File|Directory|New|Pure)?Path|(Strict|Secret|Any)Str|constr|LiteralString|timedelta|UUID\d|\w+Datetime)$/,
    'string',
  ],
  [/^(int|conint|\w+(ive|ict)Int)$/, 'integer'],
  [/^(float|confloat|Decimal|\w+(ive|ict)Float)$/, 'number'],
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
const WRAPPER = /^(Annotated|Required|NotRequired|ReadOnly|Final)$/;
const MODEL_BASE = /^(BaseModel|BaseSettings|TypedDict|NamedTuple|Generic|ABC|object)$/;
/** The framework passes these itself. */
const INJECTED_DEFAULT = /^(Depends|Current[A-Z]\w*|Progress)$/;

const argument = (call: Unknown, name: string): Value | undefined => call.named?.fields.get(name)?.value;
const isField = (value: Known): value is Unknown => value.kind === 'unknown' && /^[fF]ield$/.test(value.name ?? '');

/** An annotation in quotes names a type that is declared later. */
function annotationOf(syntax: Expression, scope: Scope): Known {
  const type = resolve(evaluate(syntax, scope));
  const quoted = textOf(type);
  return quoted === undefined ? type : resolve(evaluate(quotedType(quoted), scope));
}

/** The type, and all that it wraps or joins. */
function partsOf(type: Known): Known[] {
  const parts = new Set([type]);
  for (const part of parts) {
    if (part.kind !== 'unknown' || !(WRAPPER.test(part.name ?? '') || /^(Optional|Union)$/.test(part.name ?? '')))
      continue;
    for (const inner of part.args ?? []) parts.add(resolve(inner));
  }
  return [...parts];
}

function constraintsOf(call: Unknown, { type, anyOf }: JsonSchema, reading: Reading): JsonSchema {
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

/** One parameter or model field. Its default is given directly, or inside a `Field(…)` on either side. */
function property(name: string, type: Known, written: Known | undefined, at: Place, reading: Reading): Property {
  const base = readType(type, reading);
  const fields = [...partsOf(type), ...(written ? [written] : [])].filter(isField);
  const setting = (key: string): Value | undefined => fields.map((field) => argument(field, key)).findLast(Boolean);
  const stated = written && !isField(written) ? written : (setting('default') ?? fields.at(-1)?.args?.[0]);
  const fallback = stated && nameOfType(resolve(stated)) !== 'Ellipsis' ? stated : undefined;
  return {
    name: textOf(setting('validation_alias') ?? setting('alias')) ?? name,
    schema: {
      ...base,
      ...(written && isField(written) && constraintsOf(written, base, reading)),
      ...defined({ default: reading.json(fallback) }),
    },
    isRequired: !fallback && !setting('default_factory'),
    at,
  };
}

const toCamel = (name: string): string => name.replace(/_([a-z\d])/g, (_match, first: string) => first.toUpperCase());

function modelSchema(model: Class, reading: Reading): JsonSchema {
  const settings = resolve(inheritedMember(model, 'model_config'));
  const options = settings.kind === 'unknown' ? settings.named : settings.kind === 'struct' ? settings : undefined;
  const generator = options?.fields.get('alias_generator')?.value;
  // Any other generator renames every field in a way that is not followed.
  if (generator && nameOfType(resolve(generator)) !== 'to_camel') return reading.object([], true);
  const properties = declaredFields(model).flatMap(({ name, type: syntax, value, at, owner }): Property[] => {
    const type = annotationOf(syntax!, owner.scope);
    if (name.startsWith('_') || name === 'model_config' || nameOfType(type) === 'ClassVar') return [];
    const field = property(
      generator ? toCamel(name) : name,
      type,
      value && resolve(owner.statics.fields.get(name)?.value),
      at,
      reading,
    );
    const wrappers = partsOf(type).map(nameOfType);
    const isTotal = reading.json(owner.statics.fields.get('__total__')?.value) !== false;
    return [
      {
        ...field,
        isRequired: field.isRequired && !wrappers.includes('NotRequired') && (isTotal || wrappers.includes('Required')),
      },
    ];
  });
  const isOpen = lineageOf(model).some((base) => base.kind !== 'class' && !MODEL_BASE.test(nameOfType(base)));
  return {
    ...reading.object(properties, isOpen),
    ...(textOf(options?.fields.get('extra')?.value) === 'allow' && { additionalProperties: true }),
  };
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

function readType(value: Value | undefined, reading: Reading): JsonSchema {
  const options = optionsOf(value ?? UNKNOWN);
  return mergeAlternatives(
    options.map((type) => reading.visit(type, unknownSchema(), () => pythonSchema(type, reading))),
    reading,
  );
}

const isContext = (type: Known): boolean =>
  (type.kind === 'class' ? lineageOf(type) : [type]).some(
    (base) => base.kind !== 'class' && /^(MCP|Run)?Context$/.test(nameOfType(base)),
  );

/** The inputs of a function that is served as a tool. */
export function signatureSchema(
  { syntax, scope, attributes }: Closure,
  reading: Reading,
  excluded: unknown[],
): JsonSchema {
  if (attributes.fields.has('__signature__')) return unknownSchema();
  const documented = parameterDocs(syntax.doc ?? '');
  const properties = syntax.parameters.flatMap(({ target, type: annotation, fallback, collects, at }): Property[] => {
    if (collects || target.kind !== 'name' || excluded.includes(target.name)) return [];
    const type: Known = annotation ? annotationOf(annotation, scope) : { kind: 'unknown', name: 'Any' };
    const written = fallback && resolve(evaluate(fallback, scope));
    const isInjected = partsOf(type).some(isContext) || INJECTED_DEFAULT.test(nameOfType(written));
    if (isInjected) return [];
    const field = property(target.name, type, written, at, reading);
    return [{ ...field, schema: { ...defined({ description: documented.get(target.name) }), ...field.schema } }];
  });
  return reading.object(
    properties,
    syntax.parameters.some(({ collects }) => collects),
  );
}

/** The output of such a function, where it returns a model. */
export function resultSchema({ syntax, scope }: Closure, reading: Reading): JsonSchema {
  const type = syntax.results?.[0] && annotationOf(syntax.results[0], scope);
  const schema = type?.kind === 'class' ? pythonSchema(type, reading) : undefined;
  return schema && Object.keys(schema.properties ?? {}).length > 0 ? schema : unknownSchema();
}
