import type { Json } from '../../../../src/base/json.js';
import { jsonTypeOf } from '../../../../src/catalog/schema.js';
import type { InputView } from '../../../views/model.js';

export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** Text is typed as it is. Anything else is typed as JSON. */
function isText({ types, value }: InputView): boolean {
  return typeof value === 'string' || (value === undefined && types.includes('string'));
}

export function draftOf(input: InputView): string {
  const { value } = input;
  if (value === undefined) return '';
  return typeof value === 'string' ? value : JSON.stringify(value, null, 2);
}

/** The value of what a reader typed; undefined where it is not of the input's type. */
export function valueOf(input: InputView, draft: string): Json | undefined {
  if (isText(input)) return draft;
  const value = parseJson(draft);
  if (value === undefined || input.types.length === 0) return value;
  const fits = input.types.includes(jsonTypeOf(value)) || (Number.isInteger(value) && input.types.includes('integer'));
  return fits ? value : undefined;
}
