import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { FileError } from '../base/errors.js';
import { isRecord, nestsDeeperThan } from '../base/json.js';
import { readJsonFile } from '../base/json-file.js';
import { LIMITS } from '../base/limits.js';
import { createCatalog } from './create.js';
import { CATALOG_VERSION, type Catalog } from './model.js';
import { SURFACE_KINDS } from './surface.js';
import { catalogFromTools, schemaFault } from './tools-list.js';

const location = z.looseObject({ file: z.string(), line: z.number() });
const schema = z
  .custom((value) => value === null || !schemaFault(value), 'expected a JSON Schema or null')
  .default(null);
const step = z.looseObject({
  id: z.string(),
  pack: z.string(),
  input: z.record(z.string(), z.unknown()).nullable().default(null),
});
const item = z.looseObject({
  name: z.string().min(1),
  description: z.string().optional(),
  source: location.nullable().default(null),
});
const setting = item.extend({ default: z.string().optional() });
const launch = z.looseObject({
  registry: z.string(),
  name: z.string().min(1),
  version: z.string().optional(),
  commands: z.array(z.string()).optional(),
  programs: z.array(z.object({ name: z.string(), entry: z.string() })).default([]),
  source: location,
});
const savedCatalog = z.object({
  packs: z.array(
    z.looseObject({
      name: z.string().min(1),
      kind: z.enum(['pack', 'tool']).default('tool'),
      description: z.string().default(''),
      conditional: z.boolean().default(false),
      input: schema,
      output: schema,
      source: location.nullable().default(null),
    }),
  ),
  pipelines: z.array(z.looseObject({ id: z.string().min(1), steps: z.array(step) })).default([]),
  unresolved: z.array(location.extend({ reason: z.string() })).default([]),
  pipelinesUnknown: z.literal(true).optional(),
  prompts: z.array(item.extend({ input: schema })).nullish(),
  resources: z.array(item.extend({ uri: z.string().min(1) })).nullish(),
  env: z.array(setting).nullish(),
  flags: z.array(setting.extend({ aliases: z.array(z.string()).optional() })).nullish(),
  launch: z.array(launch).nullish(),
  gaps: z.array(location.extend({ kind: z.enum(SURFACE_KINDS), reason: z.string() })).default([]),
});

function readSavedCatalog(file: string, data: Record<string, unknown>): Catalog {
  if (data.version !== undefined && data.version !== CATALOG_VERSION) {
    throw new FileError(
      file,
      `This packdocs reads catalogs of version ${CATALOG_VERSION}, not ${JSON.stringify(data.version)}.`,
    );
  }
  if (nestsDeeperThan(data, LIMITS.jsonDepth))
    throw new FileError(file, `The JSON nests deeper than the limit of ${LIMITS.jsonDepth} levels.`);
  const result = savedCatalog.safeParse(data);
  if (result.success) return createCatalog(result.data as Omit<Catalog, 'version'>);
  const { path, message } = result.error.issues[0]!;
  throw new FileError(file, `The catalog is malformed at ${toDotPath(path)}: ${message}.`);
}

function readToolsList(file: string, data: unknown): Catalog {
  const result = isRecord(data) && isRecord(data.result) ? data.result : data;
  const tools = isRecord(result) ? result.tools : result;
  if (!Array.isArray(tools)) throw new FileError(file, 'This is neither a packdocs catalog nor a tools/list result.');
  if (isRecord(result) && typeof result.nextCursor === 'string') {
    throw new FileError(file, 'This is only one page of a tools/list result, since it has a nextCursor.');
  }
  return catalogFromTools(tools, { file, line: 1 });
}

/** Reads a saved catalog, or a saved `tools/list` result with or without its JSON-RPC envelope. */
export function readSnapshot(root: string, path: string): Catalog {
  const { file, data } = readJsonFile(root, path);
  return isRecord(data) && 'packs' in data ? readSavedCatalog(file, data) : readToolsList(file, data);
}
