import { own } from '../../base/json.js';
import type { JsonSchema } from '../../catalog/model.js';
import { fieldsIn, itemsOf, mapFields, mayBeAbsent, proseOf, resolve, textOf } from '../evaluate/options.js';
import { force, rootOf, UNKNOWN, type Unknown, type Value } from '../evaluate/values.js';
import { defined, enumSchema, FORMATS, unknownSchema, type Property, type Reading } from './reading.js';

const OBJECT = /^(object|(strict|loose)Object|objectWithRest)$/;
const OPTIONAL = /^(optional|exactOptional|nullish)$/;

export function isValibot(call: Unknown): boolean {
  const root = rootOf(call);
  return root.kind === 'unknown' && root.module === 'valibot';
}

function callIn(value: Value | undefined): { name: string; args: Value[] } {
  const call = resolve(value);
  const isCall = call.kind === 'unknown' && call.args && isValibot(call);
  return isCall ? { name: call.name?.replace(/Async$/, '') ?? '', args: call.args! } : { name: '', args: [] };
}

/** The first schema of a pipe decides whether its field may be left out. One that is not known may be. */
function isRequired(value: Value | undefined, reading: Reading): boolean {
  const { name, args } = callIn(value);
  if (name === 'pipe') return reading.visit({}, false, () => isRequired(args[0], reading));
  return name !== '' && !OPTIONAL.test(name);
}

function withAction(schema: JsonSchema, action: Value, reading: Reading): JsonSchema {
  const {
    name,
    args: [first],
  } = callIn(action);
  const unit = schema.type === 'array' ? 'Items' : 'Length';
  const bounds = { minValue: 'minimum', maxValue: 'maximum', minLength: `min${unit}`, maxLength: `max${unit}` };
  const keyword = own<string>(bounds, name);
  if (keyword) return { ...schema, ...defined({ [keyword]: reading.json(first) }) };
  if (name === 'description') return { ...schema, ...defined({ description: proseOf(first) }) };
  return name === 'integer'
    ? { ...schema, type: 'integer' }
    : { ...schema, ...defined({ format: own(FORMATS, name) }) };
}

function objectOf(entries: Value, reading: Reading): JsonSchema {
  const { fields, isOpen } = fieldsIn(entries);
  const properties = Array.from(fields, ([name, { value, at }]): Property => {
    const isUncertain = mayBeAbsent(force(value));
    return {
      name,
      schema: valibotSchema(value, reading),
      at,
      isUncertain,
      isRequired: !isUncertain && isRequired(value, reading),
    };
  });
  return reading.object(properties, isOpen);
}

/** `pick`, `omit` and `partial`. */
function reshaped(name: string, [base, keys]: Value[], reading: Reading): JsonSchema {
  const schema = valibotSchema(base, reading);
  const named = keys && itemsOf(keys).map(textOf);
  if (!schema.properties || named?.includes(undefined)) return unknownSchema();
  const isNamed = (key: string): boolean => !named || named.includes(key);
  const kept = Object.entries(schema.properties).filter(
    ([key]) => name === 'partial' || isNamed(key) === (name === 'pick'),
  );
  const required = schema.required?.filter((key) => isNamed(key) === (name === 'pick'));
  return { ...schema, properties: Object.fromEntries(kept), required };
}

function constructed(value: Value | undefined, reading: Reading): JsonSchema {
  const { name, args } = callIn(value);
  const [first = UNKNOWN, second] = args;
  const read = (inner: Value | undefined): JsonSchema => valibotSchema(inner, reading);
  if (/^(string|number|boolean|null)$/.test(name)) return { type: name };
  if (OBJECT.test(name))
    return { ...objectOf(first, reading), ...(/^loose|Rest$/.test(name) && { additionalProperties: true }) };
  if (OPTIONAL.test(name) || name === 'nullable') {
    const schema = name.startsWith('null') ? { anyOf: [read(first), { type: 'null' }] } : read(first);
    return { ...schema, ...defined({ default: reading.json(second) }) };
  }
  switch (name) {
    case 'pipe':
      return args.slice(1).reduce((schema, action) => withAction(schema, action, reading), read(first));
    case 'array':
      return { type: 'array', items: read(first) };
    case 'record':
      return { type: 'object', additionalProperties: read(second) };
    case 'picklist':
      return enumSchema(reading.choices(itemsOf(first)));
    case 'enum':
      return enumSchema(reading.choices(mapFields(first, (_key, member) => member)));
    case 'literal':
      return enumSchema(reading.choices([first]));
    case 'union':
    case 'variant':
      return { anyOf: itemsOf(name === 'union' ? first : (second ?? UNKNOWN)).map(read) };
    case 'pick':
    case 'omit':
    case 'partial':
      return reshaped(name, args, reading);
    default:
      return name === 'any' || name === 'unknown' ? {} : unknownSchema();
  }
}

export const valibotSchema = (value: Value | undefined, reading: Reading): JsonSchema =>
  reading.visit({}, unknownSchema(), () => constructed(value, reading));
