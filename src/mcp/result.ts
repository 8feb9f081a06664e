import { isRecord, nestsDeeperThan, type Json } from '../base/json.js';
import { LIMITS } from '../base/limits.js';
import { parseJsonText } from '../pipelines/json-text.js';
import type { PackFailure, PackResult } from '../pipelines/model.js';
import { ServerFault } from './channel.js';

/** A `tools/call` result, or a task, as it was sent. */
export type RawResult = Record<string, unknown>;

/** For a failure that names no code of its own. */
const NO_CODE = 'tool_error';

/** `MCP error -32602: …`, `not_found: …` and `Error: ENOENT: …`, but no sentence that merely has a colon. */
const LEADING_CODE = /^(?:Error: )?(?:MCP error (-?\d+)|([a-z][a-z\d]*(?:[_-][a-z\d]+)+|[A-Z][A-Z\d_]{3,})): (.*)$/s;

/** What python-sdk and FastMCP put before the message of an exception. */
const PYTHON_PREFIX = /^Error (?:executing tool \S+|calling tool '[^']*'): /;

function textsOf({ content }: RawResult): string[] {
  const blocks = Array.isArray(content) ? content.filter(isRecord) : [];
  return blocks.flatMap(({ type, text }) => (type === 'text' && typeof text === 'string' ? [text] : []));
}

function valueOf(result: RawResult): Json {
  if (result.structuredContent != null) return result.structuredContent as Json;
  const texts = textsOf(result);
  if (texts.length === 0) return 'structuredContent' in result ? null : ((result.content ?? null) as Json);
  const values = texts.map(parseJsonText).filter((value) => value !== undefined);
  // One block of JSON beside a line of prose is the result; a block for each item is a list.
  if (values.length === 1) return values[0]!;
  return values.length === texts.length ? values : texts.join('\n');
}

/** Reads `{error, message}`, `{code, message}`, `{error: {code, message}}`, or a code at the start of a text. */
export function failureOf(value: unknown, fallbackCode = NO_CODE): PackFailure {
  if (typeof value === 'string' && PYTHON_PREFIX.test(value)) {
    const message = value.replace(PYTHON_PREFIX, '');
    // A recipe may name the code of the text as a whole.
    return { ...failureOf(parseJsonText(message) ?? message, fallbackCode), alias: fallbackCode };
  }
  if (typeof value === 'string') {
    const [, number, word, rest] = LEADING_CODE.exec(value) ?? [];
    return { code: number ?? word ?? fallbackCode, message: rest ?? value };
  }
  if (!isRecord(value)) return { code: fallbackCode, message: JSON.stringify(value ?? null) };
  if (isRecord(value.error)) return failureOf(value.error, fallbackCode);
  const code = [value.code, value.error_code, value.errorCode, value.error].find(
    (field) => typeof field === 'number' || (typeof field === 'string' && /^[\w.-]+$/.test(field)),
  );
  const message = [value.message, value.detail, value.error].find((field) => typeof field === 'string');
  if (code === undefined && message !== undefined) return failureOf(message, fallbackCode);
  return { code: String(code ?? fallbackCode), message: message ?? JSON.stringify(value) };
}

/** The output of a call: its structured content, else the JSON in its text, else the text. */
export function decodeResult(result: RawResult): PackResult {
  const value = valueOf(result);
  if (nestsDeeperThan(value, LIMITS.jsonDepth)) {
    throw new ServerFault(`sent a result that nests deeper than the limit of ${LIMITS.jsonDepth} levels`);
  }
  return result.isError === true
    ? { ok: false, error: { ...failureOf(value), sent: value } }
    : { ok: true, output: value };
}
