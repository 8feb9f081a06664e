import * as z from 'zod';
import { RULE_IDS } from '../verdicts/model.js';
import { decksSchema } from './decks.js';
import { liveSchema, serverSchema } from './server.js';

function isRegExp(pattern: string): boolean {
  try {
    new RegExp(pattern);
    return true;
  } catch {
    return false;
  }
}

const text = z.string().min(1, 'must not be empty');
const list = z
  .union([text, z.array(text)], 'must be a string or a list of strings')
  .transform((value) => [value].flat());
const filledList = list.refine((items) => items.length > 0, 'must not be empty');
const level = z.enum(['error', 'warning', 'off']).optional();
const levels = z.strictObject(
  Object.fromEntries(RULE_IDS.map((id) => [id, level])) as Record<(typeof RULE_IDS)[number], typeof level>,
);

/** The keys that describe one server. */
const serverKeys = z.strictObject({
  source: filledList.optional().describe('Globs of the registry source. It is read, never run.'),
  server: serverSchema.optional().describe('A live MCP server. Recipes run on it and on no other.'),
  snapshot: text.optional().describe('A saved `catalog --format json`, or a saved tools/list result.'),
  docs: filledList.optional().describe('Globs of the docs to check. Default: the README and the docs folder.'),
  history: list.default([]).describe('Pages about the past: counts, names and fields are not checked there.'),
  reference: list.optional().describe('Where each pack needs an entry, or `generated`. Default: all of docs.'),
  cookbook: text.optional().describe('The folder of recipes. Default: `cookbook`, if it holds one.'),
  ambient: z
    .strictObject({ inputs: list.default([]), outputs: list.default([]) })
    .prefault({})
    .describe('Fields that every pack accepts or returns outside its schema.'),
  allow: list.default([]).describe('Names that exist only at run time. `*` matches any text.'),
  counts: z
    .record(z.string(), z.strictObject({ files: list, nouns: list.default([]) }))
    .default({})
    .describe('More things to count, besides packs, tools and pipelines.'),
  siteUrl: z.url('must be a full address, such as https://example.dev').optional().describe("The site's own address."),
  repos: z
    .record(z.string(), text)
    .default({})
    .describe('Local clones by owner/name, for quotes from other repositories.'),
  records: list
    .refine((patterns) => patterns.every(isRegExp), 'must hold valid regular expressions')
    .default([])
    .describe('Regular expressions for record ids.'),
  live: liveSchema.prefault({}).describe('How recipes run.'),
  rules: levels.default({}).describe('Severities, by rule.'),
  overrides: z
    .array(z.strictObject({ files: list, rules: levels }))
    .default([])
    .describe('Severities for some files. The last match wins.'),
  decks: decksSchema.prefault({}).describe('Slide decks.'),
});

const serverEntry = serverKeys.extend({
  root: text.default('.').describe("The server's folder, from which its other paths start."),
  live: liveSchema.optional(),
  decks: decksSchema.optional(),
});

export const configSchema = serverKeys
  .extend({
    $schema: z.string().optional(),
    version: z
      .literal(1, 'must be 1; a higher one needs a newer packdocs')
      .default(1)
      .describe('The version of this format.'),
    servers: z
      .record(text, serverEntry)
      .refine((servers) => Object.keys(servers).length > 0, 'must not be empty')
      .optional()
      .describe('Several servers, by name. What one leaves out is detected in its root.'),
  })
  .refine(({ servers, source, server, snapshot }) => !(servers && (source ?? server ?? snapshot)), {
    path: ['servers'],
    error: 'cannot stand beside "source", "server" or "snapshot": move that key under one of the servers',
  });

export type ServerEntry = z.output<typeof serverEntry>;
export type ConfigValues = z.output<typeof configSchema>;

/** What a config file holds. */
export type ConfigInput = z.input<typeof configSchema>;
