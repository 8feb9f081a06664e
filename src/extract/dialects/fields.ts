// Reading an object that describes a tool, whatever its language and however it spells its keys.
import { groupBy } from '../../base/group-by.js';
import type { Pack } from '../../catalog/model.js';
import { lineageOf } from '../evaluate/classes.js';
import { member } from '../evaluate/members.js';
import { optionsOf } from '../evaluate/options.js';
import type { Scope } from '../evaluate/scope.js';
import {
  isNothing,
  lazy,
  nameOfType,
  RELAYED_NAME,
  UNDEFINED,
  UNKNOWN,
  type Struct,
  type Value,
} from '../evaluate/values.js';
import { textAt, type Place } from '../languages/syntax.js';
import { readSchema } from '../schemas/index.js';
import { unknownSchema } from '../schemas/reading.js';
import type { Definition, SchemaReader } from './dialect.js';

/** The keys for each part, in lower case with no underscores, the most telling first. */
const KEYS = {
  name: ['toolname', 'name'],
  description: ['description', 'tooldescription', 'desc'],
  mcpInput: ['rawinputschema', 'inputschema'],
  input: [
    ...['rawinputschema', 'inputschema', 'input', 'parameters', 'parametersschema', 'paramsschema', 'paramschema'],
    ...[
      'argsschema',
      'argsshape',
      'inputshape',
      'zodschema',
      'toolschema',
      'inputmodel',
      'argsmodel',
      'schema',
      'params',
      'args',
      'inputs',
    ],
  ],
  output: ['rawoutputschema', 'outputschema', 'outputmodel', 'output'],
  annotations: ['annotations'],
  errors: ['errors', 'errorcodes'],
  handler: ['handler', 'run', 'execute', 'handle', 'callback', 'cb', 'fn', 'func', 'invoke', 'call', 'implementation'],
  id: ['id'],
  steps: ['steps'],
  pack: ['pack'],
};

export type Part = keyof typeof KEYS;

/** The parts that each spelling may be, with its rank among the keys of each. */
const SPELLINGS = groupBy(
  Object.entries(KEYS).flatMap(([part, keys]) => keys.map((spelling, rank) => ({ spelling, part, rank }))),
  ({ spelling }) => spelling,
);

const plainSpelling = (key: string): string => (key.includes('_') ? key.replaceAll('_', '') : key).toLowerCase();

/** The key under which an object has each part. */
export function partsOf(object: Struct): (part: Part) => string | undefined {
  const best = new Map<string, { key: string; rank: number }>();
  const consider = (key: string): void =>
    SPELLINGS.get(plainSpelling(key))?.forEach(({ part, rank }) => {
      if (rank < (best.get(part)?.rank ?? Infinity)) best.set(part, { key, rank });
    });
  object.fields.forEach(({ value }, key) => isNothing(value) || consider(key));
  for (const type of object.type?.kind === 'class' ? lineageOf(object.type) : []) {
    if (type.kind === 'class') type.statics.fields.forEach((_cell, key) => consider(key));
  }
  return (part) => best.get(part)?.key;
}

export function partOf(object: Struct, part: Part, scope: Scope): Value | undefined {
  const key = partsOf(object)(part);
  return key === undefined ? undefined : member(object, key, scope);
}

export const schemaIn =
  (value: Value | undefined): SchemaReader =>
  (reading) =>
    readSchema(value, reading);

export const NO_INPUT: SchemaReader = (reading) => reading.object([], false);

const kindOf = (object: Struct): Pack['kind'] => (nameOfType(object.type).endsWith('Pack') ? 'pack' : 'tool');

/** All parts but the name are read last, since code often fills in an object after it has made it. */
export function definitionOf(object: Struct, scope: Scope, at: Place): Definition {
  const late = (part: Part): Value => lazy(() => partOf(object, part, scope) ?? UNDEFINED);
  const nameEntry = object.fields.get(partsOf(object)('name') ?? '')?.at;
  // The project's own code makes a schema of a model, and often adds fields of its own.
  const isModel = /model$/i.test(partsOf(object)('input') ?? '');
  const input = schemaIn(late('input'));
  return {
    kind: kindOf(object),
    isCopy: nameEntry && /[:=]\s*[\w.]+(\.name|\[['"]name['"]\])$/i.test(textAt(nameEntry)),
    name: partOf(object, 'name', scope) ?? (object.isOpen ? RELAYED_NAME : UNKNOWN),
    at: object.at ?? at,
    description: late('description'),
    input: isModel ? (reading) => ({ ...input(reading), ...unknownSchema() }) : input,
    output: schemaIn(late('output')),
    annotations: late('annotations'),
    errors: late('errors'),
    handler: late('handler'),
    object,
  };
}

/** As `definitionOf`, with the name that the object has in the end. */
export function declarationOf(object: Struct, scope: Scope, at: Place): Definition {
  return { ...definitionOf(object, scope, at), name: lazy(() => partOf(object, 'name', scope) ?? UNKNOWN) };
}

/** As `definitionOf`, for a framework in which a tool that states no input takes none. */
export function withOptionalInput(object: Struct, scope: Scope, at: Place): Definition {
  const definition = definitionOf(object, scope, at);
  const given = partOf(object, 'input', scope);
  const isAbsent = !object.isOpen && (!given || optionsOf(given).every(isNothing));
  return isAbsent ? { ...definition, input: NO_INPUT } : definition;
}
