import * as z from 'zod';

export const READS = { readOnlyHint: true, openWorldHint: false };
export const ADDS = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false };
export const REMOVES = { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false };

/** Accepts the spellings of UTF-8 that callers use. */
export const anyEncoding = z.enum(['utf-8', 'utf8', 'text', 'base64']);

export const encodedContent = {
  content: z.string().describe('The content, in that encoding.'),
  encoding: z.enum(['utf-8', 'base64']).describe('Bytes that are not UTF-8 text always come as base64.'),
};

export const auditOutcome = {
  all_present: z.boolean().describe('True when nothing is missing.'),
  summary: z.string().describe('The tally in one line: how many were claimed, verified and missing.'),
};

export const missingReason = z.string().describe('Why the claim does not hold.');

export const passagePlace = {
  file: z.string().describe('The page, relative to the root.'),
  heading: z.string().describe("The nearest heading above the passage, else the page's title."),
  line: z.int().describe('The line on which the passage starts.'),
};
