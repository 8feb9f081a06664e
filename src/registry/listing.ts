import * as z from 'zod';
import type { Annotations, JsonSchema } from '../catalog/model.js';
import { META_KEY } from '../catalog/tools-list.js';
import type { Definition } from './define.js';

/** An entry of an MCP `tools/list` result. */
export interface ListedTool {
  name: string;
  description: string;
  inputSchema: JsonSchema;
  outputSchema: JsonSchema;
  annotations: Annotations;
  _meta: Record<string, unknown>;
}

/** zod bounds every integer by what JavaScript can hold, which a reader would take for a limit of the pack. */
function dropImplicitBounds({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
}

function toJsonSchema(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  // MCP's default dialect is the one that zod writes, and older clients refuse a schema that names it.
  const { $schema, ...keywords } = z.toJSONSchema(schema, { io, override: dropImplicitBounds });
  return keywords as JsonSchema;
}

export function listTool({ name, description, input, output, annotations, kind, errors }: Definition): ListedTool {
  return {
    name,
    description,
    inputSchema: toJsonSchema(input, 'input'),
    outputSchema: toJsonSchema(output, 'output'),
    annotations,
    _meta: { [META_KEY]: { kind, errors } },
  };
}
