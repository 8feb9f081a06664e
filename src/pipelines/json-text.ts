// The site runs this file in the browser: it must import nothing from Node.
import { isRecord, type Json } from '../base/json.js';

/** The one field in which the Python SDKs wrap a return value that is no object. */
export const WRAPPER_FIELD = 'result';

/** Only an object or a list: the text "42" may just as well be a file's content. */
export function parseJsonText(text: string): Json | undefined {
  try {
    return /^\s*[[{]/.test(text) ? (JSON.parse(text) as Json) : undefined;
  } catch {
    return undefined;
  }
}

/** The text of `{ result: "…" }`. */
export function wrappedText(value: Json | undefined): string | undefined {
  const text = isRecord(value) && Object.keys(value).length === 1 ? value[WRAPPER_FIELD] : undefined;
  return typeof text === 'string' ? text : undefined;
}

/** The object or list that a text holds as JSON, also where the text is wrapped. */
export function jsonInside(value: Json | undefined): Json | undefined {
  const text = wrappedText(value) ?? value;
  return typeof text === 'string' ? parseJsonText(text) : undefined;
}
