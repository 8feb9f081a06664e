import { isRecord, nestsDeeperThan } from '../base/json.js';
import { LIMITS } from '../base/limits.js';
import { createCatalog } from './create.js';
import type { Annotations, Catalog, JsonSchema, Pack, SourceLocation, Unresolved } from './model.js';

/** The key in a tool's `_meta` under which a server may say what MCP has no place for: `{ kind, errors }`. */
export const META_KEY = 'packdocs/pack';

const isTextList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

/** Why a value cannot serve as a tool's schema, if it cannot. */
export function schemaFault(schema: unknown): string | undefined {
  if (!isRecord(schema)) return 'is not an object';
  if (nestsDeeperThan(schema, LIMITS.jsonDepth)) return `nests deeper than the limit of ${LIMITS.jsonDepth} levels`;
  if (schema.properties != null && !isRecord(schema.properties)) return 'has "properties" that are not an object';
  if (schema.required != null && !isTextList(schema.required)) return 'has a "required" that is not a list of names';
  return undefined;
}

function readTool(tool: Record<string, unknown>, name: string, report: (reason: string) => void): Pack {
  const schemaAt = (key: string): JsonSchema | null => {
    const fault = schemaFault(tool[key]);
    if (fault) report(`the ${key} of ${name} ${fault}`);
    return fault ? null : (tool[key] as JsonSchema);
  };
  const meta = isRecord(tool._meta) && isRecord(tool._meta[META_KEY]) ? tool._meta[META_KEY] : {};
  return {
    name,
    kind: meta.kind === 'pack' ? 'pack' : 'tool',
    description: typeof tool.description === 'string' ? tool.description : '',
    conditional: false,
    input: schemaAt('inputSchema'),
    output: tool.outputSchema == null ? null : schemaAt('outputSchema'),
    source: null,
    ...(isRecord(tool.annotations) && { annotations: tool.annotations as Annotations }),
    ...(isTextList(meta.errors) && { errors: meta.errors }),
  };
}

/** The catalog of the `tools` in a `tools/list` result. A malformed tool is reported at `origin` and hides no other. */
export function catalogFromTools(tools: readonly unknown[], origin: SourceLocation): Catalog {
  const packs = new Map<string, Pack>();
  const unresolved: Unresolved[] = [];
  const report = (reason: string): void => void unresolved.push({ ...origin, reason });
  for (const [index, tool] of tools.entries()) {
    if (isRecord(tool) && typeof tool.name === 'string' && tool.name !== '')
      packs.set(tool.name, readTool(tool, tool.name, report));
    else report(`tool ${index + 1} of the list has no name`);
  }
  return createCatalog({ packs: [...packs.values()], unresolved, pipelinesUnknown: true });
}
