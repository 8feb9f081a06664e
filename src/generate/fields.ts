import { isRecord } from '../base/json.js';
import { LIMITS } from '../base/limits.js';
import type { JsonSchema } from '../catalog/model.js';
import { dereference, fieldsOf, listsAllFields, typesOf, type Field } from '../catalog/schema.js';
import { textOrEmpty } from './text.js';

export interface FieldView {
  /** The path that leads to a nested field, such as `trays[].`. */
  parent: string;
  name: string;
  depth: number;
  type: string;
  required: boolean;
  description: string;
  facts: { label: string; values: string[] }[];
}

export interface SchemaView {
  fields: FieldView[];
  /** Why there are no fields, why there may be more, or which of them go together. */
  remark?: string;
}

const CONSTRAINTS = {
  minimum: 'Minimum',
  exclusiveMinimum: 'Above',
  maximum: 'Maximum',
  exclusiveMaximum: 'Below',
  multipleOf: 'Multiple of',
  minLength: 'Min length',
  maxLength: 'Max length',
  minItems: 'Min items',
  maxItems: 'Max items',
  format: 'Format',
  pattern: 'Pattern',
};

/** The schema and its direct branches: an optional field often keeps its details in the branch that is not null. */
export function variantsOf(schema: JsonSchema, root: JsonSchema): JsonSchema[] {
  const resolved = dereference(schema, root);
  const branches = [resolved.anyOf, resolved.oneOf, resolved.allOf].filter(Array.isArray).flat() as JsonSchema[];
  return [resolved, ...branches.map((branch) => dereference(branch, root))];
}

function itemsOf(schema: JsonSchema, root: JsonSchema): JsonSchema | undefined {
  return variantsOf(schema, root).find(({ items }) => isRecord(items))?.items;
}

export function typeLabel(schema: JsonSchema, root: JsonSchema = schema): string {
  const itemTypes = typesOf(itemsOf(schema, root) ?? {}, root);
  const list = itemTypes.length > 1 ? `(${itemTypes.join(' | ')})[]` : `${itemTypes[0]}[]`;
  const types = typesOf(schema, root).map((type) => (type === 'array' && itemTypes.length > 0 ? list : type));
  return types.join(' | ') || (dereference(schema, root)['x-incomplete'] ? 'unknown' : 'any');
}

/** A field as a shape lists it: `kind: "cron"` where it tells the shapes apart, and `note?` where it is optional. */
function shapeEntry({ name, required, schema }: Field): string {
  const values = 'const' in schema ? [schema.const] : schema.enum;
  const fixed = Array.isArray(values) && values.length === 1 ? `: ${JSON.stringify(values[0])}` : '';
  return `${name}${required ? '' : '?'}${fixed}`;
}

/** The alternatives of a union of objects. A branch may name fields of its parent in `required` alone. */
function shapesOf(schema: JsonSchema, root: JsonSchema): string[] {
  const { anyOf, oneOf } = dereference(schema, root);
  const choices = [anyOf, oneOf].filter(Array.isArray).flat() as JsonSchema[];
  const shapes = choices.flatMap((choice) => {
    const entries = fieldsOf(choice, root).map(shapeEntry);
    const names = entries.length > 0 ? entries : [dereference(choice, root).required ?? []].flat();
    return names.length > 0 ? [`{ ${names.join(', ')} }`] : [];
  });
  const distinct = [...new Set(shapes)];
  return distinct.length > 1 ? distinct : [];
}

export function factsOf(schema: JsonSchema, root: JsonSchema): FieldView['facts'] {
  const variants = variantsOf(schema, root);
  const allowed = [...variants, dereference(itemsOf(schema, root) ?? {}, root)].flatMap((variant) =>
    Array.isArray(variant.enum) ? variant.enum : 'const' in variant ? [variant.const] : [],
  );
  const stated = (keyword: string): unknown[] =>
    variants.flatMap((variant) => (variant[keyword] === undefined ? [] : [variant[keyword]])).slice(0, 1);
  // Schema libraries give every integer the bounds of a safe one, which tells a reader nothing.
  const isTelling = (value: unknown): boolean => Math.abs(Number(value)) !== Number.MAX_SAFE_INTEGER;
  return [
    { label: 'Default', values: stated('default').map((value) => JSON.stringify(value)) },
    { label: 'One of', values: [...new Set(allowed.map((value) => JSON.stringify(value)))] },
    { label: 'One of the shapes', values: shapesOf(schema, root) },
    { label: 'Each is one of', values: shapesOf(itemsOf(schema, root) ?? {}, root) },
    ...Object.entries(CONSTRAINTS).map(([keyword, label]) => ({
      label,
      values: stated(keyword)
        .filter((value) => typeof value !== 'object' && isTelling(value))
        .map(String),
    })),
  ].filter(({ values }) => values.length > 0);
}

/** Depth first. `above` holds the field lists on the way here, so that a recursive schema is shown once. */
function* rowsOf(schema: JsonSchema, root: JsonSchema, parent: string, above: unknown[]): Generator<FieldView> {
  const lists = variantsOf(schema, root).flatMap(({ properties }) => properties ?? []);
  if (above.length >= LIMITS.refDepth || lists.some((list) => above.flat().includes(list))) return;
  for (const { name, required, schema: field } of fieldsOf(schema, root)) {
    const description = variantsOf(field, root).find((variant) => textOrEmpty(variant.description))?.description;
    yield {
      parent,
      name,
      depth: above.length,
      type: typeLabel(field, root),
      required,
      description: textOrEmpty(description),
      facts: factsOf(field, root),
    };
    yield* rowsOf(field, root, `${parent}${name}.`, [...above, lists]);
    const items = itemsOf(field, root);
    if (items) yield* rowsOf(items, root, `${parent}${name}[].`, [...above, lists]);
  }
}

function remarkOn(schema: JsonSchema, fields: FieldView[]): string | undefined {
  if (schema['x-incomplete']) return 'The schema is known only in part, so there may be more fields.';
  const shapes = shapesOf(schema, schema);
  if (shapes.length > 0) return `It has one of these shapes: ${shapes.join(' or ')}.`;
  if (fields.length > 0) return undefined;
  if (listsAllFields(schema)) return 'None.';
  return `The schema names no fields. Its type: ${typeLabel(schema)}.`;
}

/** A schema's fields as rows, nested ones under their parents. */
export function describeSchema(schema: JsonSchema | null): SchemaView {
  if (!schema) return { fields: [], remark: 'No schema is known.' };
  const fields: FieldView[] = [];
  for (const row of rowsOf(schema, schema, '', [])) {
    // Shared definitions can unfold into exponentially many rows.
    if (fields.length === LIMITS.shownFields) return { fields, remark: `Only the first ${fields.length} are shown.` };
    fields.push(row);
  }
  return { fields, remark: remarkOn(schema, fields) };
}
