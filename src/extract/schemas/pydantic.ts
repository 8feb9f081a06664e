// The fields of a pydantic model, a dataclass or a TypedDict, under the names that they have in JSON.
import { own } from '../../base/json.js';
import type { JsonSchema } from '../../catalog/model.js';
import { invoke } from '../evaluate/calls.js';
import { declaredFields, lineageOf } from '../evaluate/classes.js';
import { fieldsIn, resolve, textOf } from '../evaluate/options.js';
import { constant, nameOfType, type Class, type Known, type Value } from '../evaluate/values.js';
import { textAt, type Place } from '../languages/syntax.js';
import { annotationOf, argument, constraintsOf, isField, partsOf, readType } from './python.js';
import { defined, type Property, type Reading } from './reading.js';

const MODEL_BASE = /^(BaseModel|BaseSettings|TypedDict|NamedTuple|Generic|ABC|object)$/;

const upper = (_match: string, letter: string): string => letter.toUpperCase();
const toCamel = (name: string): string => name.replace(/_([a-z\d])/g, upper);

const GENERATORS: Record<string, (name: string) => string> = {
  to_camel: toCamel,
  to_pascal: (name) => toCamel(name).replace(/^(.)/, upper),
  to_snake: (name) => name.replace(/(?<=[a-z\d])([A-Z])/g, '_$1').toLowerCase(),
};

/** A schema shows the first choice that is a plain key. */
function aliasIn(value: Value | undefined): string | undefined {
  const alias = resolve(value);
  if (alias.kind !== 'unknown') return textOf(alias);
  if (alias.name === 'AliasPath') return alias.args?.length === 1 ? textOf(alias.args[0]) : undefined;
  return alias.name === 'AliasChoices' ? alias.args?.map(aliasIn).find(Boolean) : undefined;
}

/**
 * One parameter or model field. Its default is given directly, or inside a `Field(…)` on either side. `name` is what
 * it is called where it has no alias of its own.
 */
export function property(name: string, type: Known, written: Known | undefined, at: Place, reading: Reading): Property {
  const base = readType(type, reading);
  const fields = [...partsOf(type), ...(written ? [written] : [])].filter(isField);
  const setting = (key: string): Value | undefined => fields.map((field) => argument(field, key)).findLast(Boolean);
  const stated = written && !isField(written) ? written : (setting('default') ?? fields.at(-1)?.args?.[0]);
  const fallback = stated && nameOfType(resolve(stated)) !== 'Ellipsis' ? stated : undefined;
  return {
    name:
      aliasIn(setting(reading.side === 'input' ? 'validation_alias' : 'serialization_alias') ?? setting('alias')) ??
      name,
    schema: {
      ...base,
      ...(written && isField(written) && constraintsOf(written, base, reading)),
      ...defined({ default: reading.json(fallback) }),
    },
    isRequired: !fallback && !setting('default_factory'),
    at,
  };
}

/** A setting of a model: from a keyword of its class, its `model_config` or its `class Config`, else from a base. */
function settingOf(model: Class, key: string): Value | undefined {
  for (const type of lineageOf(model)) {
    if (type.kind !== 'class') continue;
    const [keyword, config, inner] = [`__${key}__`, 'model_config', 'Config'].map(
      (name) => type.statics.fields.get(name)?.value,
    );
    const holders = [resolve(config), resolve(inner)].map((holder) =>
      holder.kind === 'unknown' ? (holder.named ?? holder) : holder.kind === 'class' ? holder.statics : holder,
    );
    const value = keyword ?? holders.map((holder) => fieldsIn(holder).fields.get(key)?.value).find(Boolean);
    if (value) return value;
  }
  return undefined;
}

/** The name that an `alias_generator` gives a field; undefined where it cannot be followed. */
function generated(
  name: string,
  given: Value | undefined,
  { scope, syntax }: Class,
  reading: Reading,
): string | undefined {
  let generator = resolve(given);
  if (generator.kind === 'unknown' && generator.name === 'AliasGenerator') {
    const key = reading.side === 'input' ? 'validation_alias' : 'serialization_alias';
    generator = resolve(argument(generator, key) ?? argument(generator, 'alias') ?? generator.args?.[0]);
  }
  if (generator.kind === 'constant') return name;
  if (generator.kind === 'unknown') return own(GENERATORS, generator.name ?? '')?.(name);
  return textOf(invoke(generator, { args: [constant(name)], scope, at: syntax.at }));
}

/** What `@computed_field` adds to a model that is written out. */
function computedFields(model: Class): { name: string; type: Known; at: Place }[] {
  return lineageOf(model).flatMap((owner) => {
    if (owner.kind !== 'class') return [];
    return owner.syntax.members.flatMap(({ name, value, at }) => {
      const result =
        value?.kind === 'decorated' && value.value.kind === 'function' ? value.value.results?.[0] : undefined;
      return result && /^\s*@(\w+\.)?computed_field\b/m.test(textAt(at))
        ? [{ name, type: annotationOf(result, owner.scope), at }]
        : [];
    });
  });
}

export function modelSchema(model: Class, reading: Reading): JsonSchema {
  const generator = settingOf(model, 'alias_generator');
  const nameOf = (name: string): string | undefined => generated(name, generator, model, reading);
  const fields = declaredFields(model).filter(({ name }) => !name.startsWith('_') && name !== 'model_config');
  if (fields.some(({ name }) => nameOf(name) === undefined)) return reading.object([], true);
  const properties = fields.flatMap(({ name, type: syntax, value, at, owner }): Property[] => {
    const [type, written] = [
      annotationOf(syntax!, owner.scope),
      value && resolve(owner.statics.fields.get(name)?.value),
    ];
    const wrappers = partsOf(type).map(nameOfType);
    const isExcluded =
      reading.side === 'output' && written && isField(written) && reading.json(argument(written, 'exclude'));
    if (isExcluded || /^(ClassVar|SkipJsonSchema)$/.test(nameOfType(type))) return [];
    const field = property(nameOf(name)!, type, written, at, reading);
    const isTotal = reading.json(owner.statics.fields.get('__total__')?.value) !== false;
    const isRequired =
      field.isRequired && !wrappers.includes('NotRequired') && (isTotal || wrappers.includes('Required'));
    return [{ ...field, isRequired }];
  });
  for (const { name, type, at } of reading.side === 'output' ? computedFields(model) : []) {
    properties.push(property(nameOf(name) ?? name, type, undefined, at, reading));
  }
  const isOpen = lineageOf(model).some((base) => base.kind !== 'class' && !MODEL_BASE.test(nameOfType(base)));
  return {
    ...reading.object(properties, isOpen),
    ...(textOf(settingOf(model, 'extra')) === 'allow' && { additionalProperties: true }),
  };
}
