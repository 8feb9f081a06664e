// The site runs this file in the browser: it must import nothing from Node.
import { isRecord, own, type Json, type JsonObject } from '../base/json.js';
import { formatPath, parseTemplate, soleReference, type PathKey, type Reference } from './grammar.js';
import { jsonInside } from './json-text.js';

/** What references can read. */
export interface Scope {
  inputs: JsonObject;
  /** By step id. */
  outputs: Readonly<Record<string, Json>>;
  /** The path of a recipe's scratch folder. */
  scratch?: string;
  /** The body of a webhook's delivery. */
  event?: Json;
}

export interface PlacedReference extends Reference {
  /** The path of the string that holds it. */
  at: PathKey[];
}

export class UnresolvedReference extends Error {
  override name = 'UnresolvedReference';

  constructor(
    message: string,
    /** The reference, as written. */
    readonly text: string,
    /** The path of the string that holds it. */
    readonly at: PathKey[],
  ) {
    super(message);
  }
}

/** Sees only what the JSON holds: no `constructor`, and no `length` of a list. */
export function childOf(value: Json | undefined, key: PathKey): Json | undefined {
  if (Array.isArray(value)) return typeof key === 'number' ? value[key] : undefined;
  return isRecord(value) && typeof key === 'string' ? own(value, key) : undefined;
}

/** `childOf` for the output of a step, in which a path goes on into a text that holds JSON. */
export function fieldOf(output: Json | undefined, key: PathKey): Json | undefined {
  const field = childOf(output, key);
  return field === undefined ? childOf(jsonInside(output), key) : field;
}

function lookUp({ text, root, step, path }: Reference, scope: Scope, at: PathKey[]): Json {
  const unresolved = (why: string): Error => new UnresolvedReference(`${text} does not resolve: ${why}.`, text, at);
  const isOutput = root === 'steps';
  let value: Json | undefined = isOutput ? own(scope.outputs, step!) : scope[root];
  if (value === undefined) {
    throw unresolved(isOutput ? `no earlier step "${step}" has an output` : `this run has no ${root}`);
  }
  for (const [index, key] of path.entries()) {
    value = isOutput ? fieldOf(value, key) : childOf(value, key);
    if (value !== undefined) continue;
    const absent = `"${formatPath(path.slice(0, index + 1))}"`;
    if (root === 'inputs') throw unresolved(`there is no input ${absent}`);
    throw unresolved(`${isOutput ? `the output of "${step}"` : `the ${root}`} has no ${absent}`);
  }
  return value;
}

function resolveString(template: string, scope: Scope, at: PathKey[]): Json {
  const parts = parseTemplate(template);
  const whole = soleReference(parts);
  if (whole) return lookUp(whole, scope, at);
  const pieces = parts.map((part) => {
    if (part.kind === 'malformed') throw new UnresolvedReference(part.reason, part.text, at);
    const value = part.kind === 'text' ? part.text : lookUp(part, scope, at);
    return typeof value === 'string' ? value : JSON.stringify(value);
  });
  return pieces.join('');
}

/**
 * Replaces each reference in a decoded JSON tree, in one pass. What a reference gives is never scanned again, and
 * keys are never templates. Throws an `UnresolvedReference`.
 */
export function resolveValue(value: Json, scope: Scope, at: PathKey[] = []): Json {
  if (typeof value === 'string') return resolveString(value, scope, at);
  if (Array.isArray(value)) return value.map((item, index) => resolveValue(item, scope, [...at, index]));
  return isRecord(value) ? resolveInput(value, scope, at) : value;
}

/** `resolveValue` for a step's input, which stays an object. */
export function resolveInput(input: JsonObject, scope: Scope, at: PathKey[] = []): JsonObject {
  return Object.fromEntries(Object.entries(input).map(([key, item]) => [key, resolveValue(item, scope, [...at, key])]));
}

/** The well-formed references in a value, in order. In a step's input, `at[0]` is the field that each one feeds. */
export function referencesIn(value: Json, at: PathKey[] = []): PlacedReference[] {
  if (typeof value === 'string') {
    return parseTemplate(value).flatMap((part) => (part.kind === 'reference' ? [{ ...part, at }] : []));
  }
  if (Array.isArray(value)) return value.flatMap((item, index) => referencesIn(item, [...at, index]));
  return isRecord(value) ? Object.entries(value).flatMap(([key, item]) => referencesIn(item, [...at, key])) : [];
}
