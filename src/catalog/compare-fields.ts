import { foldName } from '../base/nearest.js';
import type { Change } from './change.js';
import type { JsonSchema, Side } from './model.js';
import { pairUp, type Likeness } from './renames.js';
import { dereference, fieldsOf, listsAllFields, typesOf, type Field } from './schema.js';

type FieldChange = Omit<Change, 'target' | 'subject'>;
type Pair<T> = [before: T, after: T];

interface Comparison {
  side: Side;
  roots: Pair<JsonSchema>;
  /** The `properties` and `items` already compared, which ends the walk through a recursive `$ref`. */
  seen: Set<unknown>;
}

/** An input breaks callers when it accepts less; an output, when it may hold more. */
function narrowsForCallers(side: Side, before: string[], after: string[]): boolean {
  const [given, accepted] = side === 'input' ? [before, after] : [after, before];
  const accepts = (item: string): boolean =>
    accepted.includes(item) || (item === 'integer' && accepted.includes('number'));
  return accepted.length > 0 && (given.length === 0 || !given.every(accepts));
}

function* compareValues(
  [before, after]: Pair<JsonSchema>,
  field: string,
  { side, roots }: Comparison,
): Iterable<FieldChange> {
  const types: Pair<string[]> = [typesOf(before, roots[0]).sort(), typesOf(after, roots[1]).sort()];
  const [from, to] = types.map((list) => list.join(' | '));
  // A type that one side does not state is unknown there, not changed.
  if (!from || !to) return;
  if (from !== to) yield { kind: 'retyped', field, from, to, breaking: narrowsForCallers(side, ...types) };
  if (before['x-incomplete'] || after['x-incomplete']) return;

  const valuesOf = (schema: JsonSchema): string[] =>
    (Array.isArray(schema.enum) ? schema.enum : []).map((value) => JSON.stringify(value)).sort();
  const values: Pair<string[]> = [valuesOf(before), valuesOf(after)];
  const [oldValues, newValues] = values.map((list) => list.join(', ') || 'any');
  if (oldValues !== newValues) {
    yield {
      kind: 'values-changed',
      field,
      from: oldValues,
      to: newValues,
      breaking: narrowsForCallers(side, ...values),
    };
  }
  const [oldDefault, newDefault] = [before, after].map((schema) => JSON.stringify(schema.default) ?? 'none');
  if (oldDefault !== newDefault)
    yield { kind: 'default-changed', field, from: oldDefault, to: newDefault, breaking: false };
}

function* compareKeptField(
  [before, after]: Pair<Field>,
  prefix: string,
  comparison: Comparison,
): Iterable<FieldChange> {
  const field = prefix + after.name;
  if (before.name !== after.name)
    yield { kind: 'renamed', field, from: prefix + before.name, to: field, breaking: true };
  if (before.required !== after.required) {
    const breaking = after.required === (comparison.side === 'input');
    yield { kind: after.required ? 'newly-required' : 'newly-optional', field, breaking };
  }
  yield* compareNode([before.schema, after.schema], field, comparison);
}

function* compareObjects(schemas: Pair<JsonSchema>, prefix: string, comparison: Comparison): Iterable<FieldChange> {
  const { side, roots } = comparison;
  const [before, after] = [fieldsOf(schemas[0], roots[0]), fieldsOf(schemas[1], roots[1])];
  // A field that is absent from a partly known schema may still be there.
  const [knewAll, knowsAll] = [listsAllFields(schemas[0], roots[0]), listsAllFields(schemas[1], roots[1])];
  const renameHints: Likeness<Field>[] = [
    ({ name }) => foldName(name),
    ({ schema }) => schema.description || undefined,
    // Two fields that describe themselves differently are two fields.
    ({ schema, required }) => (schema.description ? undefined : JSON.stringify([typesOf(schema), required])),
  ];
  const { kept, removed, added } = pairUp(before, after, [
    ({ name }) => name,
    ...(knewAll && knowsAll ? renameHints : []),
  ]);
  for (const { name } of knowsAll ? removed : []) yield { kind: 'removed', field: prefix + name, breaking: true };
  for (const { name, required } of knewAll ? added : []) {
    yield { kind: 'added', field: prefix + name, breaking: required && side === 'input' };
  }
  for (const pair of kept) yield* compareKeptField(pair, prefix, comparison);
}

function* compareNode(written: Pair<JsonSchema>, field: string, comparison: Comparison): Iterable<FieldChange> {
  const { roots, seen } = comparison;
  const [before, after] = [dereference(written[0], roots[0]), dereference(written[1], roots[1])];
  if (field) yield* compareValues([before, after], field, comparison);
  const inside = after.properties ?? after.items ?? after.anyOf ?? after.oneOf ?? after.allOf;
  if (inside && seen.has(inside)) return;
  seen.add(inside);
  if (before.items && after.items) yield* compareNode([before.items, after.items], `${field}[]`, comparison);
  else yield* compareObjects([before, after], field && `${field}.`, comparison);
}

/** The changes to one side of a pack, nested fields included. */
export function compareFields(
  subject: string,
  side: Side,
  before: JsonSchema | null,
  after: JsonSchema | null,
): Change[] {
  if (!before || !after) return [];
  const changes = compareNode([before, after], '', { side, roots: [before, after], seen: new Set() });
  return Array.from(changes, ({ kind, ...details }) => ({ kind, target: side, subject, ...details }));
}
