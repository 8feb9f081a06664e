import type { Json, JsonObject } from '../../../../../src/base/json.js';
import { parseTemplate } from '../../../../../src/pipelines/grammar.js';
import { referencesIn, resolveValue, UnresolvedReference, type Scope } from '../../../../../src/pipelines/resolve.js';
import type { RecipeView } from '../../../../views/recipe-model.js';

const asText = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value));

function valueOf(reference: string, scope: Scope): string | undefined {
  try {
    return asText(resolveValue(reference, scope));
  } catch (error) {
    if (error instanceof UnresolvedReference) return undefined;
    throw error;
  }
}

/**
 * Inputs that the prompt does not mention follow it, since the agent needs them too. A reference with no value stays
 * as written, and is named in `unfilled`.
 */
export function promptText(
  { prompt, title, steps }: RecipeView,
  inputs: JsonObject,
  scratch?: string,
): { text: string; unfilled?: string } {
  const parts = parseTemplate(prompt ?? '').map(({ kind, text }) => ({
    text,
    value: kind === 'reference' ? valueOf(text, { inputs, outputs: {}, scratch }) : text,
  }));
  const packs = steps.map(({ pack }) => pack.label).join(', then ');
  const request =
    prompt === undefined ? `${title}\n\nCall ${packs}.` : parts.map(({ text, value }) => value ?? text).join('');
  const mentioned = new Set(referencesIn(prompt ?? '').map(({ path }) => path[0]));
  const others = Object.entries(inputs).filter(([name]) => !mentioned.has(name));
  const list = others.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join('\n');
  return {
    text: `${request.trim()}\n\n${list}`.trim(),
    unfilled: parts.find(({ value }) => value === undefined)?.text,
  };
}
