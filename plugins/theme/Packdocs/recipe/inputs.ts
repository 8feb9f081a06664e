import { own, type Json, type JsonObject } from '../../../../src/base/json.js';
import { jsonTypeOf } from '../../../../src/catalog/schema.js';
import { brokenLimit } from '../../../views/limits.js';
import type { InputView } from '../../../views/recipe-model.js';

/** What a reader has typed, by input. */
export type Drafts = Record<string, string>;

export interface Reading {
  draft: string;
  value?: Json;
  /** What the draft must be and is not, in words that follow "must". */
  demand?: string;
}

export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** Text is typed as it is. Anything else is typed as JSON, and so is a choice. */
function isText({ types, value, choices }: InputView): boolean {
  return !choices && (typeof value === 'string' || (value === undefined && types.includes('string')));
}

export function draftOf(input: InputView, value = input.value): string {
  if (value === undefined) return '';
  return isText(input) ? String(value) : JSON.stringify(value, null, 2);
}

function isOfType(value: Json, { types }: InputView): boolean {
  const isInteger = Number.isInteger(value) && types.includes('integer');
  return types.length === 0 || types.includes(jsonTypeOf(value)) || isInteger;
}

export function readInput(input: InputView, drafts: Drafts): Reading {
  const draft = own(drafts, input.name) ?? draftOf(input);
  const value = isText(input) ? draft : parseJson(draft);
  if (value === undefined || !isOfType(value, input)) return { draft, demand: `be JSON of type ${input.type}` };
  return { draft, value, demand: brokenLimit(value, input.limits) };
}

/** The values to write into the calls. While one is not valid, `fault` says why they must not be copied. */
export function readInputs(inputs: InputView[], drafts: Drafts): { values: JsonObject; fault?: string } {
  const readings = inputs.map((input) => ({ input, ...readInput(input, drafts) }));
  const wrong = readings.find(({ demand }) => demand);
  return {
    values: Object.fromEntries(readings.map(({ input, value = input.value ?? null }) => [input.name, value])),
    fault: wrong && `the input ${wrong.input.name} must ${wrong.demand}`,
  };
}
