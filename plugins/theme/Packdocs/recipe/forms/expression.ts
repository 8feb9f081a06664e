// A value is written as a literal of the language, so none can leave its place in a script.
import { isRecord, type Json } from '../../../../../src/base/json.js';
import { parseTemplate, soleReference, type PathKey, type Reference } from '../../../../../src/pipelines/grammar.js';

/** Characters that a terminal obeys, or that hide or reorder text, and that `JSON.stringify` leaves as they are. */
const INVISIBLE = /[\u007f-\u009f\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;
const LINE_WIDTH = 60;

export const IDENTIFIER = /^[A-Za-z_]\w*$/;

/** A string comes out as a literal of TypeScript, Python and jq alike. */
export function toJson(value: unknown, indent?: number): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, indent).replace(INVISIBLE, escape);
}

export interface Syntax {
  indent: string;
  key(name: string): string;
  constant(value: boolean | null): string;
  reference(reference: Reference): string;
  /** Makes text of an expression that stands inside a longer text. */
  text(expression: string): string;
}

export const indented = (text: string, indent: string): string => text.replace(/^(?=.)/gm, indent);

/** On one line where it fits. */
export function bracketed(open: string, items: string[], close: string, indent: string): string {
  const line = items.join(', ');
  if (line.length <= LINE_WIDTH && !line.includes('\n')) return open + line + close;
  return `${open}\n${indented(items.join(',\n'), indent)}\n${close}`;
}

/** `a.b[0]["c d"]`, in a language that has both forms. */
export function dottedPath(path: PathKey[]): string {
  return path.map((key) => (IDENTIFIER.test(String(key)) ? `.${key}` : `[${toJson(key)}]`)).join('');
}

function write(value: Json, syntax: Syntax, writeText: (text: string) => string): string {
  const inner = (item: Json): string => write(item, syntax, writeText);
  if (Array.isArray(value)) return bracketed('[', value.map(inner), ']', syntax.indent);
  if (isRecord(value)) {
    const entries = Object.entries(value).map(([name, item]) => `${syntax.key(name)}: ${inner(item)}`);
    return bracketed('{', entries, '}', syntax.indent);
  }
  if (typeof value === 'string') return writeText(value);
  return typeof value === 'number' ? toJson(value) : syntax.constant(value);
}

/** Data, in which `${{ }}` is only text. */
export const literal = (value: Json, syntax: Syntax): string => write(value, syntax, toJson);

/** A step's input, with each reference as the code that reads its value. */
export function expression(input: Json, syntax: Syntax): string {
  return write(input, syntax, (template) => {
    const parts = parseTemplate(template);
    const whole = soleReference(parts);
    if (whole) return syntax.reference(whole);
    if (parts.every(({ kind }) => kind !== 'reference')) return toJson(template);
    const pieces = parts.map((part) => {
      if (part.kind !== 'reference') return toJson(part.text);
      return part.root === 'scratch' ? syntax.reference(part) : syntax.text(syntax.reference(part));
    });
    return `(${pieces.join(' + ')})`;
  });
}
