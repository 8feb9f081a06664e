// The texts that a reader copies. Values are put into decoded JSON and quoted afterwards, so none can leave its place.
import { isRecord, type Json, type JsonObject } from '../../../../src/base/json.js';
import { parseTemplate, soleReference } from '../../../../src/pipelines/grammar.js';
import { referencesIn, resolveValue, UnresolvedReference, type Scope } from '../../../../src/pipelines/resolve.js';
import type { RecipeView } from '../../../views/model.js';

/** Characters that a terminal obeys, or that hide or reorder text, and that `JSON.stringify` leaves as they are. */
const INVISIBLE = /[\u007f-\u009f\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;

function toJson(value: unknown): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, 2).replace(INVISIBLE, escape);
}

const asText = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value));

function shellWord(text: string): string {
  return /^[\w./:%-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

function resolveOrKeep(reference: string, scope: Scope): Json {
  try {
    return resolveValue(reference, scope);
  } catch (error) {
    if (error instanceof UnresolvedReference) return reference;
    throw error;
  }
}

/** Resolves as the runner does, except that a reference with no value yet stays as written. */
export function fillIn(value: Json, scope: Scope): Json {
  if (Array.isArray(value)) return value.map((item) => fillIn(item, scope));
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fillIn(item, scope)]));
  if (typeof value !== 'string') return value;
  const parts = parseTemplate(value);
  if (soleReference(parts)) return resolveOrKeep(value, scope);
  return parts.map(({ kind, text }) => (kind === 'reference' ? asText(resolveOrKeep(text, scope)) : text)).join('');
}

/** Inputs that the prompt does not mention follow it, since the agent needs them too. */
export function promptText({ prompt, title, steps }: RecipeView, inputs: JsonObject): string {
  const packs = steps.map(({ pack }) => pack.label).join(', then ');
  const request = prompt === undefined ? `${title}\n\nCall ${packs}.` : asText(fillIn(prompt, { inputs, outputs: {} }));
  const mentioned = new Set(referencesIn(prompt ?? '').map(({ path }) => path[0]));
  const others = Object.entries(inputs).filter(([name]) => !mentioned.has(name));
  const list = others.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join('\n');
  return `${request.trim()}\n\n${list}`.trim();
}

/** The envelope takes one line, so that the eye goes to the arguments. */
export function mcpCall(pack: string, input: Json, id: number): string {
  return `{"jsonrpc": "2.0", "id": ${id}, "method": "tools/call", "params": ${toJson({ name: pack, arguments: input })}}`;
}

export function curlCall(restUrl: string, pack: string, input: Json): string {
  return [
    `curl -sS -X POST ${shellWord(`${restUrl}/${encodeURIComponent(pack)}`)}`,
    `-H 'Content-Type: application/json'`,
    `-d ${shellWord(toJson(input))}`,
  ].join(' \\\n  ');
}

/** The values become defaults. Written into the steps, one that holds `${{ }}` would be read as a reference. */
export function pipelineJson({ definition: { name, steps }, inputs }: RecipeView, values: JsonObject): string {
  const declared = inputs.map((input) => [input.name, { ...input.schema, default: values[input.name] }]);
  return toJson({ name, ...(declared.length > 0 && { inputs: Object.fromEntries(declared) }), steps });
}
