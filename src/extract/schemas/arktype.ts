// `type({ heat: "number", "curve?": "string" })`. Of its language of texts, only the plain forms are read.
import type { JsonSchema } from '../../catalog/model.js';
import { fieldsIn, proseOf, resolve, textOf } from '../evaluate/options.js';
import { rootOf, type Unknown, type Value } from '../evaluate/values.js';
import { defined, enumSchema, unknownSchema, type Property, type Reading } from './reading.js';

/** A type may stand between bounds, as in `0 < number.integer <= 9`. */
const PLAIN_TYPE = /^(?:-?[\d.]+\s*<=?\s*)?(string|number|boolean|null|object)((?:\.\w+)*)(\[\])?(?:\s*[<>=%].*)?$/;

export function isArkType(call: Unknown): boolean {
  const root = rootOf(call);
  return root.kind === 'unknown' && root.module === 'arktype';
}

function branchSchema(text: string): JsonSchema {
  const [, type, subtype, isList] = PLAIN_TYPE.exec(text) ?? [];
  if (!type) return text === 'unknown' ? {} : unknownSchema();
  const schema = { type: subtype === '.integer' ? 'integer' : type };
  return isList ? { type: 'array', items: schema } : schema;
}

function textSchema(text: string): JsonSchema {
  if (/[()]/.test(text)) return unknownSchema();
  const branches = text.split('|').map((branch) => branch.trim());
  const choices = branches.map((branch) => /^(['"])(.*)\1$/.exec(branch)?.[2]);
  if (choices.every((choice) => choice !== undefined)) return enumSchema(choices);
  return branches.length === 1 ? branchSchema(branches[0]!) : { anyOf: branches.map(branchSchema) };
}

/** A field is optional by its key, by `?` or a default after its type, or by a method or tuple that says the same. */
function fieldOf(key: string, value: Value, reading: Reading): Omit<Property, 'at'> {
  const [name, known] = [key.replace(/\?$/, ''), resolve(value)];
  const [, type, suffix] = /^(.*?)(\?|\s=\s.*)?$/s.exec(textOf(known) ?? '')!;
  const isPlain = type ? !suffix : known.kind === 'struct' || (known.kind === 'unknown' && isPlainCall(known));
  return { name, schema: type ? textSchema(type) : arkTypeSchema(known, reading), isRequired: name === key && isPlain };
}

const isPlainCall = (call: Unknown): boolean => isArkType(call) && !/^(optional|default)$/.test(call.name ?? '');

function objectOf(value: Value, reading: Reading): JsonSchema {
  const { fields, isOpen } = fieldsIn(value);
  // `...` spreads another type, `+` rules on other keys, and a key in brackets is a pattern.
  const plain = [...fields].filter(([key]) => !/^(\.\.\.|\+|\[.*)$/.test(key));
  const properties = plain.map(([key, cell]) => ({ ...fieldOf(key, cell.value, reading), at: cell.at }));
  return reading.object(properties, isOpen || plain.length < fields.size - Number(fields.has('+')));
}

export function arkTypeSchema(value: Value | undefined, reading: Reading): JsonSchema {
  return reading.visit({}, unknownSchema(), () => {
    const [known, text] = [resolve(value), textOf(value)];
    if (text !== undefined) return textSchema(text);
    if (known.kind === 'struct') return objectOf(known, reading);
    if (known.kind !== 'unknown' || !isArkType(known)) return unknownSchema();
    const { name = '', args, of: owner } = known;
    if (!args) return branchSchema(name);
    if (name === 'type') return args.length === 1 ? arkTypeSchema(args[0], reading) : unknownSchema();
    if (name === 'enumerated') return enumSchema(reading.choices(args));
    if (name === 'array') return { type: 'array', items: arkTypeSchema(owner, reading) };
    if (!/^(describe|optional|default|configure|narrow|pipe)$/.test(name)) return unknownSchema();
    const added =
      name === 'describe'
        ? { description: proseOf(args[0]) }
        : name === 'default'
          ? { default: reading.json(args[0]) }
          : {};
    return { ...arkTypeSchema(owner, reading), ...defined(added) };
  });
}
