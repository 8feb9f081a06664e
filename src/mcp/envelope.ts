import { isRecord, type Json } from '../base/json.js';
import type { JsonSchema } from '../catalog/model.js';
import { fieldsOf } from '../catalog/schema.js';
import { childOf } from '../pipelines/resolve.js';

/**
 * The output inside an envelope. The ambient fields beside it, such as a session's id, are kept with it. A result
 * with no envelope is left as it is, since a server seldom wraps every tool.
 */
export function unwrapOutput(result: Json, envelope: string | undefined, ambient: readonly string[]): Json {
  const path = envelope?.split('.');
  const output = path?.reduce(childOf, result);
  if (output === undefined) return result;
  if (!isRecord(output) || !isRecord(result)) return output;
  const beside = Object.entries(result).filter(([name]) => name !== path?.[0] && ambient.includes(name));
  return { ...Object.fromEntries(beside), ...output };
}

/** The schema of what `unwrapOutput` gives, where a listed schema describes the envelope. */
export function unwrapSchema(root: JsonSchema, envelope: string): JsonSchema {
  let schema: JsonSchema | undefined = root;
  for (const key of envelope.split('.')) schema &&= fieldsOf(schema, root).find(({ name }) => name === key)?.schema;
  const shared = Object.entries(root).filter(([keyword]) => ['$schema', '$defs', 'definitions'].includes(keyword));
  return schema ? { ...Object.fromEntries(shared), ...schema } : root;
}
