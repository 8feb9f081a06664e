import * as z from 'zod';
import { definePack } from '../define.js';
import { auditCitations } from '../docs/audit.js';
import { ground } from '../docs/ground.js';
import { auditOutcome, missingReason, passagePlace, READS } from './shared.js';

const file = passagePlace.file;
const passage = z.string().describe('The cited text, as the file has it.');

const citation = z.object({
  claim: z.string().describe('The sentence of the text.'),
  ...passagePlace,
  passage,
  score: z.number().describe("The share of the claim's key words that the passage and its heading hold."),
});

export const contentGround = definePack({
  name: 'content.ground',
  description:
    "Cites the passage of the project's docs that best matches each claim in a text, and lists the claims with " +
    'none. It matches words, not meaning: a passage that says the opposite in the same words is cited too.',
  input: z.strictObject({
    text: z
      .string()
      .min(1)
      .max(100000)
      .describe('Plain text or Markdown. Each sentence outside headings, tables and code is a claim.'),
    min_score: z.number().min(0).max(1).default(0.6).describe('The least score at which a passage is cited.'),
  }),
  output: z.object({
    citations: z.array(citation).describe('One for each claim that has a match, in the order of the text.'),
    ungrounded: z.array(z.string()).describe('The claims that have none.'),
    all_grounded: z.boolean().describe('True when every claim has a citation.'),
    grounded_text: z.string().describe('The text, with a Markdown footnote after each cited claim.'),
    summary: z.string().describe('The tally in one line.'),
  }),
  annotations: READS,
  errors: ['invalid_input'],
  async run({ text, min_score }, { docs }) {
    return ground(text, min_score, docs);
  },
});

const citationClaim = z.union(
  [z.object({ file, passage }), z.object({ file, text: passage })],
  'expected an object with "file" and "passage"',
);

export const contentVerifyGrounded = definePack({
  name: 'content.verify_grounded',
  description:
    'Audits citations: each passage stands in its file, white space aside. It does not judge whether a passage ' +
    'supports its claim.',
  input: z.strictObject({
    expected: z
      .array(citationClaim)
      .min(1)
      .describe('The citations of content.ground, the results of docs.search, or quotes of your own.'),
  }),
  output: z.object({
    verified: z
      .array(z.object({ file, passage, line: passagePlace.line }))
      .describe('The citations that hold, each with the line where it stands now.'),
    missing: z.array(z.object({ file, passage, reason: missingReason })).describe('Those that do not.'),
    ...auditOutcome,
  }),
  annotations: READS,
  errors: ['invalid_input'],
  async run({ expected }, { docs }) {
    return auditCitations(expected, docs);
  },
});
