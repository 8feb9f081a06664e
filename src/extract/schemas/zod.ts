import { isRecord, own } from '../../base/json.js';
import type { JsonSchema } from '../../catalog/model.js';
import { itemsOf, mapFields, optionsOf, proseOf, resolve, textOf } from '../evaluate/options.js';
import { rootOf, UNKNOWN, type Unknown, type Value } from '../evaluate/values.js';
import { expand, readSchema } from './index.js';
import { defined, enumSchema, FORMATS, unknownSchema, type Reading } from './reading.js';
import { lazyResult, objectSchema, shapeOf } from './zod-objects.js';

interface ZodField {
  schema: JsonSchema;
  isRequired: boolean;
}

const NAMESPACE = /^(z|zod|default|coerce|iso|core|z\d|v[34])$/;
const STRING_TYPE =
  /^(guid|uuidv\d|cuid2?|ulid|nanoid|base64(url)?|hostname|jwt|duration|hex|stringbool|templateLiteral|httpUrl)$/;
const OPTIONAL = /^(optional|nullish|exactOptional|Optional)$/;
const DEFAULTED = /^(default|prefault|_default)$/;
/** Methods after which the schema of what is accepted no longer changes. */
const TRANSFORMS = /^(transform|pipe)$/;

const BOUNDS: Record<string, [min: string, max: string]> = {
  string: ['minLength', 'maxLength'],
  array: ['minItems', 'maxItems'],
  number: ['minimum', 'maximum'],
  integer: ['minimum', 'maximum'],
};

const FIXED: Record<string, JsonSchema> = {
  int: { type: 'integer' },
  positive: { exclusiveMinimum: 0 },
  negative: { exclusiveMaximum: 0 },
  nonnegative: { minimum: 0 },
  nonpositive: { maximum: 0 },
  readonly: { readOnly: true },
};

const BY_ARGUMENT: Record<string, string> = {
  gte: 'minimum',
  lte: 'maximum',
  gt: 'exclusiveMinimum',
  lt: 'exclusiveMaximum',
  multipleOf: 'multipleOf',
  default: 'default',
  prefault: 'default',
  catch: 'default',
};

export function isZod(value: Value): boolean {
  return optionsOf(value).some((option) => {
    for (let link = option; link.kind === 'unknown'; link = link.of ?? { kind: 'constant', value: null }) {
      if (/(^|\/)zod(\/|$)/.test(link.module ?? '') || (link.name === 'z' && !link.args)) return true;
    }
    return false;
  });
}

/** Whether this is `z.something(…)`, and not a method of a schema. */
export function isConstructor(link: Unknown): boolean {
  const { of: owner } = link;
  return (
    owner?.kind === 'unknown' &&
    !owner.args &&
    (owner.module !== undefined || NAMESPACE.test(owner.name ?? '')) &&
    isZod(link)
  );
}

function constructed({ name = '', args = [], of: owner }: Unknown, reading: Reading): JsonSchema {
  const [first = UNKNOWN, second] = args;
  const schemas = (): JsonSchema[] =>
    itemsOf(args.at(name === 'discriminatedUnion' ? 1 : 0) ?? UNKNOWN).map((item) => readSchema(item, reading));
  switch (name) {
    case 'string':
    case 'number':
    case 'boolean':
    case 'null':
      return { type: name };
    case 'int':
    case 'int32':
    case 'uint32':
    case 'bigint':
      return { type: 'integer' };
    case 'float32':
    case 'float64':
      return { type: 'number' };
    case 'any':
    case 'unknown':
    case 'json':
      return {};
    case 'literal':
      if (resolve(first).kind === 'list') return enumSchema(reading.choices(itemsOf(first)));
      return defined({ ...enumSchema(reading.choices([first])), enum: undefined, const: reading.json(first) });
    case 'enum':
    case 'nativeEnum': {
      const items = resolve(first).kind === 'struct' ? mapFields(first, (_key, value) => value) : itemsOf(first);
      return enumSchema(reading.choices(items), name === 'enum' ? 'string' : undefined);
    }
    case 'array':
    case 'set':
      return { type: 'array', items: readSchema(first, reading) };
    case 'tuple':
      return { type: 'array', prefixItems: schemas() };
    case 'record':
    case 'partialRecord': {
      const keys = second && reading.zodMajor === 4 ? readSchema(first, reading) : undefined;
      return defined({
        type: 'object',
        propertyNames: keys,
        additionalProperties: readSchema(second ?? first, reading),
      });
    }
    case 'union':
      return { anyOf: schemas() };
    case 'discriminatedUnion':
      return { [reading.zodMajor === 4 ? 'oneOf' : 'anyOf']: schemas() };
    case 'intersection':
      return { allOf: args.map((part) => readSchema(part, reading)) };
    case 'date':
      return { type: 'string', format: owner?.kind === 'unknown' && owner.name === 'iso' ? 'date' : 'date-time' };
    default:
      return own(FORMATS, name) || STRING_TYPE.test(name)
        ? defined({ type: 'string', format: own(FORMATS, name) })
        : unknownSchema();
  }
}

function bounded(schema: JsonSchema, name: string, limit: unknown): JsonSchema {
  const [min, max] = own(BOUNDS, String(schema.type)) ?? [];
  if (!min || !max || typeof limit !== 'number') return schema;
  return { ...schema, ...(name !== 'max' && { [min]: limit }), ...(name !== 'min' && { [max]: limit }) };
}

/** The schema after one method. A method that is not known, such as `refine`, changes nothing that JSON Schema can say. */
function refined(schema: JsonSchema, { name = '', args = [] }: Unknown, reading: Reading): JsonSchema {
  const [first] = args;
  const keyword = own(BY_ARGUMENT, name);
  if (name === 'catch' && reading.zodMajor === 3) return schema;
  if (keyword) return { ...schema, ...defined({ [keyword]: reading.json(first) }) };
  switch (name) {
    case 'describe':
      return { ...schema, ...defined({ description: proseOf(first) }) };
    case 'meta': {
      const meta = reading.json(first);
      return isRecord(meta) ? { ...schema, ...meta } : schema;
    }
    case 'min':
    case 'max':
    case 'length':
      return bounded(schema, name, reading.json(first));
    case 'nonempty':
      return bounded(schema, 'min', 1);
    case 'regex': {
      const pattern = resolve(first);
      return { ...schema, ...defined({ pattern: pattern.kind === 'unknown' ? textOf(pattern.args?.[0]) : undefined }) };
    }
    case 'nullable':
    case 'nullish':
      return { anyOf: [schema, { type: 'null' }] };
    case 'array':
      return { type: 'array', items: schema };
    case 'keyof':
      return enumSchema(schema['x-incomplete'] ? undefined : Object.keys(schema.properties ?? {}), 'string');
    case 'or':
      return { anyOf: [schema, readSchema(first, reading)] };
    case 'and':
      return { allOf: [schema, readSchema(first, reading)] };
    case 'extract':
    case 'exclude': {
      const named = first && reading.choices(itemsOf(first));
      return defined({
        ...schema,
        enum: named && schema.enum?.filter((value) => named.includes(value) === (name === 'extract')),
      });
    }
    default:
      return { ...schema, ...own(FIXED, name), ...defined({ format: own(FORMATS, name) }) };
  }
}

/** What the last `optional`, `nullable` or `default` of a chain wraps. */
function unwrapped(chain: Value | undefined): Value | undefined {
  const link = chain && resolve(expand(chain));
  if (link?.kind !== 'unknown') return undefined;
  return link.name === 'describe' ? unwrapped(link.of) : innerOf(link);
}

/** The schema that a link is built on: what it is a method of, or what `z.optional(…)` and its kin wrap. */
export function innerOf(link: Unknown): Value | undefined {
  if (!link.args) return undefined;
  if (/^(unwrap|removeDefault)$/.test(link.name ?? '')) return unwrapped(link.of);
  if (!isConstructor(link)) return link.name === 'Optional' ? link.args[0] : link.of;
  if (link.name === 'lazy') return lazyResult(link.args[0]);
  if (link.name === 'preprocess') return link.args[1];
  return /^(optional|exactOptional|nullish|nullable|readonly|pipe)$/.test(link.name ?? '') ? link.args[0] : undefined;
}

function isTransformed(link: Value | undefined): boolean {
  for (let at = link; at?.kind === 'unknown'; at = at.of) if (at.args && TRANSFORMS.test(at.name ?? '')) return true;
  return false;
}

/** For a constructor or an `or`: whether it takes `undefined`, which makes its field optional. */
function mayBeUndefined({ name = '', args = [] }: Unknown, reading: Reading): boolean {
  if (/^(undefined|void)$/.test(name)) return true;
  if (/^(any|unknown)$/.test(name)) return reading.zodMajor === 3;
  const branches = name === 'or' ? args : name === 'union' ? itemsOf(args[0] ?? UNKNOWN) : [];
  return branches
    .map(resolve)
    .some((branch) => branch.kind === 'unknown' && isZod(branch) && !zodField(branch, reading, true).isRequired);
}

function baseField(link: Unknown, reading: Reading, skipsSchema: boolean): ZodField {
  const expanded = resolve(expand(link, reading));
  if (expanded !== link && expanded.kind === 'unknown') return zodField(expanded, reading, skipsSchema);
  const root = rootOf(link);
  if (!isConstructor(link))
    return { schema: unknownSchema(), isRequired: root.kind === 'unknown' && /typebox/.test(root.module ?? '') };
  const acceptsNothing = mayBeUndefined(link, reading);
  return { schema: skipsSchema ? {} : constructed(link, reading), isRequired: !acceptsNothing };
}

/** Reads a chain of calls. One that does not start at zod is unknown, but for what its own methods state. */
export function zodField(link: Unknown, reading: Reading, skipsSchema = false): ZodField {
  return reading.visit({}, { schema: unknownSchema(), isRequired: false }, () => {
    const name = link.name ?? '';
    const shape = shapeOf(link, reading, true);
    if (shape) return { schema: skipsSchema ? {} : objectSchema(shape, reading), isRequired: true };
    const inner = innerOf(link);
    if (!inner) return baseField(link, reading, skipsSchema);
    const options = optionsOf(inner);
    const schema = skipsSchema ? {} : readSchema(inner, reading);
    const wasRequired = options.every(
      (option) => option.kind === 'unknown' && zodField(option, reading, true).isRequired,
    );
    // zod 4 asks for a field all the same, though it would catch its absence.
    const isDefaulted = DEFAULTED.test(name) || (name === 'catch' && reading.zodMajor === 3);
    const isRequired = isDefaulted
      ? reading.side === 'output'
      : (name === 'array' && isZod(link)) ||
        name === 'nonoptional' ||
        (wasRequired && !OPTIONAL.test(name) && !mayBeUndefined(link, reading));
    const keepsSchema = skipsSchema || (isTransformed(inner) && name !== 'describe' && name !== 'default');
    return { schema: keepsSchema ? schema : refined(schema, link, reading), isRequired };
  });
}
