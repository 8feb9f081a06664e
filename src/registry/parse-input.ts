import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { messageOf } from '../base/errors.js';
import { isRecord, nestsDeeperThan, type JsonObject } from '../base/json.js';
import { LIMITS } from '../base/limits.js';
import { didYouMean } from '../base/nearest.js';
import type { Definition } from './define.js';
import { PackError } from './errors.js';

const ISSUES_SHOWN = 5;

function explain(issue: z.core.$ZodIssue, { name, input }: Definition): string {
  if (issue.code === 'unrecognized_keys' && issue.path.length === 0) {
    const key = issue.keys[0]!;
    const fields = input instanceof z.ZodObject ? Object.keys(input.shape) : [];
    return `${name} has no input "${key}".${didYouMean(key, fields) || ` Its inputs: ${fields.join(', ') || 'none'}.`}`;
  }
  const field = `"${toDotPath(issue.path)}"`;
  if (issue.input === undefined) return `${field} is required.`;
  return `${field}: ${issue.message.replace(/^Invalid input: /, '')}.`;
}

/** An empty body is an empty input. Trimming also takes off a byte-order mark. */
export function parseJsonBody(text: string): JsonObject {
  let body: unknown;
  try {
    body = JSON.parse(text.trim() || '{}');
  } catch (error) {
    throw new PackError('invalid_input', `The body is not valid JSON: ${messageOf(error)}.`);
  }
  if (!isRecord(body)) throw new PackError('invalid_input', 'The body must be a JSON object.');
  return body as JsonObject;
}

/** The input with its defaults filled in. Throws `invalid_input`, naming each wrong field. */
export function parseInput(definition: Definition, input: unknown): unknown {
  if (!isRecord(input)) throw new PackError('invalid_input', `The input of ${definition.name} must be a JSON object.`);
  if (nestsDeeperThan(input, LIMITS.jsonDepth)) {
    throw new PackError('invalid_input', `The input nests deeper than the limit of ${LIMITS.jsonDepth} levels.`);
  }
  const result = definition.input.safeParse(input, { reportInput: true });
  if (result.success) return result.data;
  const sentences = result.error.issues.slice(0, ISSUES_SHOWN).map((issue) => explain(issue, definition));
  throw new PackError('invalid_input', sentences.join(' '));
}
