import { appendTo } from '../base/group-by.js';
import { isRecord, own } from '../base/json.js';
import { LIMITS } from '../base/limits.js';
import type { JsonSchema } from './model.js';

export interface Field {
  name: string;
  required: boolean;
  /** With its own `$ref` followed. Pass the same `root` on to look inside it. */
  schema: JsonSchema;
}

const UNKNOWN: JsonSchema = { 'x-incomplete': true };

function pointedAt(root: JsonSchema, ref: string): JsonSchema | undefined {
  if (ref !== '#' && !ref.startsWith('#/')) return undefined;
  let node: unknown = root;
  for (const part of ref.split('/').slice(1)) {
    if (typeof node !== 'object' || node === null) return undefined;
    node = own(node as Record<string, unknown>, part.replaceAll('~1', '/').replaceAll('~0', '~'));
  }
  return isRecord(node) ? node : undefined;
}

/** Follows local `$ref`s. One that is remote, broken or circular gives an unknown schema; nothing is fetched. */
export function dereference(schema: JsonSchema, root: JsonSchema): JsonSchema {
  let current = isRecord(schema) ? schema : {};
  for (let depth = 0; typeof current.$ref === 'string'; depth += 1) {
    const { $ref, ...siblings } = current;
    const target = depth < LIMITS.refDepth ? pointedAt(root, $ref) : undefined;
    current = { ...(target ?? UNKNOWN), ...siblings };
  }
  return current;
}

const listOf = <Item>(value: Item[] | undefined): Item[] => (Array.isArray(value) ? value : []);

/** The schema itself, then each branch that it reaches through `anyOf`, `oneOf` and `allOf`, once. */
function branchesOf(schema: JsonSchema, root: JsonSchema): { schema: JsonSchema; isLeaf: boolean }[] {
  const pending = new Set([schema]);
  const branches = [];
  for (const written of pending) {
    const resolved = dereference(written, root);
    const below = [resolved.anyOf, resolved.oneOf, resolved.allOf].flatMap(listOf);
    for (const branch of below) pending.add(branch);
    branches.push({ schema: resolved, isLeaf: below.length === 0 });
  }
  return branches;
}

/** What the schema requires itself, through any part of an `allOf`, or through every branch of a union. */
function requiredBy(schema: JsonSchema, root: JsonSchema): Set<string> {
  const known = new Map<JsonSchema, string[]>();
  const namesOf = (written: JsonSchema, depth: number): string[] => {
    if (known.has(written) || depth > LIMITS.refDepth) return known.get(written) ?? [];
    // A branch that leads back here adds nothing.
    known.set(written, []);
    const { required, allOf, anyOf, oneOf } = dereference(written, root);
    const below = (branch: JsonSchema): string[] => namesOf(branch, depth + 1);
    const shared = (choices: JsonSchema[] | undefined): string[] => {
      const [first = [], ...others] = listOf(choices)
        .filter((choice) => choice?.type !== 'null')
        .map(below);
      return first.filter((name) => others.every((names) => names.includes(name)));
    };
    const names = [listOf(required), listOf(allOf).flatMap(below), shared(anyOf), shared(oneOf)].flat();
    known.set(written, [...new Set(names)]);
    return known.get(written)!;
  };
  return new Set(namesOf(schema, 0));
}

/** The fields of an object schema. One that only some branches of a union require is optional. */
export function fieldsOf(schema: JsonSchema, root: JsonSchema = schema): Field[] {
  const branches = branchesOf(schema, root);
  const required = requiredBy(schema, root);
  const declared = new Map<string, JsonSchema[]>();
  for (const branch of branches) {
    for (const [name, field] of Object.entries(branch.schema.properties ?? {})) {
      appendTo(declared, name, field);
    }
  }
  return Array.from(declared, ([name, [first, ...others]]) => ({
    name,
    required: required.has(name),
    schema: others.length === 0 ? dereference(first!, root) : { anyOf: [first!, ...others] },
  }));
}

/** Whether a field that `fieldsOf` lacks is known not to exist. */
export function listsAllFields(schema: JsonSchema, root: JsonSchema = schema): boolean {
  const branches = branchesOf(schema, root).map((branch) => branch.schema);
  const isOpen = ({ additionalProperties, patternProperties, 'x-incomplete': incomplete }: JsonSchema): boolean =>
    Boolean(incomplete || patternProperties || additionalProperties);
  return (
    !branches.some(isOpen) && branches.some((branch) => branch.properties || branch.additionalProperties === false)
  );
}

export function jsonTypeOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

/** The JSON types that a schema allows; empty where it allows any, or does not say. */
export function typesOf(schema: JsonSchema, root: JsonSchema = schema): string[] {
  if (typeof schema?.type === 'string' && schema.type !== '') return [schema.type];
  const stated = (branch: JsonSchema): string[] => {
    if (branch.type) return [branch.type].flat();
    if (Array.isArray(branch.enum)) return branch.enum.map(jsonTypeOf);
    return 'const' in branch ? [jsonTypeOf(branch.const)] : [];
  };
  const outer = stated(dereference(schema, root));
  const leaves =
    outer.length > 0
      ? [outer]
      : branchesOf(schema, root).flatMap((branch) => (branch.isLeaf ? [stated(branch.schema)] : []));
  return leaves.some((types) => types.length === 0) ? [] : [...new Set(leaves.flat())];
}
