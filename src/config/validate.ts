import * as z from 'zod';
import { FileError } from '../base/errors.js';
import { isRecord } from '../base/json.js';
import { didYouMean } from '../base/nearest.js';
import { configSchema } from './schema.js';

type Path = readonly PropertyKey[];

function keysAllowedAt(path: Path): string[] {
  let node = z.toJSONSchema(configSchema, { io: 'input', unrepresentable: 'any' }) as z.core.JSONSchema.BaseSchema;
  for (const key of path) {
    const next = node.properties?.[String(key)] ?? node.items ?? node.additionalProperties;
    node = isRecord(next) ? next : {};
  }
  return Object.keys(node.properties ?? {});
}

function explain(issue: z.core.$ZodIssue): { path: Path; reason: string } {
  const quoted = (path: Path): string => `"${path.join('.')}"`;
  if (issue.code === 'unrecognized_keys') {
    const key = issue.keys[0]!;
    const path = [...issue.path, key];
    const allowed = keysAllowedAt(issue.path).filter((name) => name !== '$schema');
    return {
      path,
      reason: `Unknown key ${quoted(path)}.${didYouMean(key, allowed) || ` The keys here: ${allowed.join(', ')}.`}`,
    };
  }
  const { path } = issue;
  if (path.length === 0) return { path, reason: 'The config must be a mapping of keys, such as "source" and "docs".' };
  const isOurs = /^[a-z]/.test(issue.message);
  if (issue.code === 'invalid_type' && !isOurs) {
    const kinds: Record<string, string> = { array: 'list', object: 'mapping', record: 'mapping' };
    return { path, reason: `${quoted(path)} must be a ${kinds[issue.expected] ?? issue.expected}.` };
  }
  if (issue.code === 'invalid_value' && issue.values.length > 1) {
    return { path, reason: `${quoted(path)} must be one of ${issue.values.join(', ')}.` };
  }
  return { path, reason: `${quoted(path)}${isOurs ? '' : ':'} ${issue.message}.` };
}

/** In YAML, a key with nothing under it is null, and means the same as no key. Sections hold such keys too. */
function withoutEmptyKeys(data: unknown, levels = 2): unknown {
  if (!isRecord(data) || levels === 0) return data;
  const present = Object.entries(data).filter(([, value]) => value !== null);
  return Object.fromEntries(present.map(([key, value]) => [key, withoutEmptyKeys(value, levels - 1)]));
}

/** Each entry of `servers` is a config of its own. */
function tidy(data: unknown): unknown {
  const config = withoutEmptyKeys(data) ?? {};
  if (!isRecord(data) || !isRecord(data.servers)) return config;
  const servers = Object.entries(data.servers).map(([name, entry]) => [name, withoutEmptyKeys(entry) ?? {}]);
  return { ...config, servers: Object.fromEntries(servers) as unknown };
}

/** Fills in the defaults, or throws the first problem. `lineOf` finds a key in the file. */
export function validateConfig(
  file: string,
  data: unknown,
  lineOf?: (path: Path) => number | undefined,
): z.output<typeof configSchema> {
  const result = configSchema.safeParse(tidy(data), { jitless: true });
  if (result.success) return result.data;
  // A misspelt key is often the cause of the other problems.
  const { issues } = result.error;
  const { path, reason } = explain(issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]!);
  throw new FileError(file, reason, lineOf?.(path));
}
