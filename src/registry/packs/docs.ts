import * as z from 'zod';
import { definePack } from '../define.js';
import { checkDocs } from '../docs/check.js';
import { passagePlace, READS } from './shared.js';

const passage = z.object({
  ...passagePlace,
  kind: z.enum(['paragraph', 'list', 'table', 'code', 'quote']).describe('What sort of block it is.'),
  text: z.string().describe('The passage as the file has it, markup included.'),
});

export const docsSearch = definePack({
  name: 'docs.search',
  description:
    "Finds the passages of the project's docs that best match some words. A passage is one paragraph, list, " +
    'table, quote or code block; a very long one comes in pieces.',
  input: z.strictObject({
    query: z.string().trim().min(1).max(2000).describe('The words to look for.'),
    limit: z.int().min(1).default(10).describe('The most passages to return.'),
  }),
  output: z.object({
    results: z
      .array(passage.extend({ score: z.number().describe('Higher is better. Comparable within one search only.') }))
      .describe('The best match first. Empty when no word matches.'),
    count: z.int().describe('How many were returned.'),
  }),
  annotations: READS,
  errors: ['invalid_input'],
  async run({ query, limit }, { docs }) {
    const results = (await docs.index()).search(query, limit);
    return { results, count: results.length };
  },
});

export const docsRead = definePack({
  name: 'docs.read',
  description: "Reads one page of the project's docs, whole and as passages. It reads no file that is not a doc.",
  input: z.strictObject({
    file: z.string().min(1).describe('The page, relative to the root, as docs.search gives it.'),
  }),
  output: z.object({
    file: passagePlace.file,
    title: z.string().describe('From the front matter, else the first heading, else the file name.'),
    content: z.string().describe('The whole text of the file.'),
    passages: z.array(passage).describe('Its passages, in order.'),
  }),
  annotations: READS,
  errors: ['invalid_input', 'not_found'],
  async run({ file }, { docs }) {
    return docs.read(file);
  },
});

const finding = z.object({
  rule: z.string().describe('The rule that was broken.'),
  severity: z.enum(['error', 'warning']).describe('Only an error fails the gate.'),
  file: z.string().describe('The file, relative to the root.'),
  line: z.int().describe('The line that holds the wrong text.'),
  column: z.int().describe('Where on that line it starts.'),
  endLine: z.int().describe('The line on which it ends.'),
  endColumn: z.int().describe('The column just past it.'),
  subject: z.string().describe('The pack or pipeline concerned.'),
  token: z.string().describe('The wrong text, as written.'),
  message: z.string().describe('What is wrong, and what is true.'),
  fix: z.string().optional().describe('The text to put in its place, where there is one right answer.'),
});

export const docsCheck = definePack({
  name: 'docs.check',
  description:
    "Holds the project's docs against its catalog, as the check command does. Drift is a result, not a failure. " +
    'It never runs a recipe or starts a server.',
  input: z.strictObject({
    files: z
      .array(z.string().min(1))
      .optional()
      .describe('Check only these, relative to the root. Whole-project rules are then skipped.'),
    session_id: z.string().optional().describe('From repo.fetch, to check that clone in place of the project.'),
  }),
  output: z.object({
    ok: z.boolean().describe('True when no finding is an error.'),
    findings: z.array(finding).describe('The drift, in the order of files and lines.'),
    summary: z
      .object({
        verified: z.int().describe('Claims that agree with the catalog.'),
        drifted: z.int().describe('Claims that do not.'),
        unchecked: z.int().describe('Claims that could not be held against anything.'),
        errors: z.int().describe('Findings that fail the gate.'),
        warnings: z.int().describe('Findings that do not.'),
      })
      .describe('How many claims had each outcome.'),
  }),
  annotations: READS,
  errors: ['invalid_input', 'not_found', 'check_failed'],
  async run({ files, session_id }, context) {
    const { findings, summary } = await checkDocs(files, context, session_id);
    return { ok: summary.errors === 0, findings, summary };
  },
});
