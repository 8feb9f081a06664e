import * as z from 'zod';
import { definePack } from '../define.js';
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
    'table, quote or code block.',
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
