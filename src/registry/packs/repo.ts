import * as z from 'zod';
import { definePack } from '../define.js';
import { encodeContent } from '../encoding.js';
import { auditClones } from '../repos/audit.js';
import { cloneIntoSession } from '../repos/clone.js';
import { ADDS, anyEncoding, auditOutcome, encodedContent, missingReason, READS } from './shared.js';

const sessionId = z.string().describe('The session that holds the clone.');
const commit = z.string().describe('The full id of the commit that is checked out.');

export const repoFetch = definePack({
  name: 'repo.fetch',
  description: 'Clones one commit of a git repository into a new session, where fs.read can read its files.',
  input: z.strictObject({
    url: z.string().min(1).describe('An https, http or ssh address, or a local path that lies under the root.'),
    ref: z.string().min(1).optional().describe("A branch, a tag or a full commit id. If absent, the origin's HEAD."),
    allow_plain_root: z
      .boolean()
      .default(false)
      .describe('Take the root even if it is no repository, as one commit of the files that git would not ignore.'),
  }),
  output: z.object({
    session_id: sessionId,
    url: z.string().describe('What was cloned, as it was given.'),
    commit,
    files: z.array(z.string()).describe('Up to 50 of its paths, those nearest to the top first.'),
    file_count: z.int().describe('How many files it has in all.'),
  }),
  annotations: { ...ADDS, openWorldHint: true },
  errors: ['invalid_input', 'not_found', 'repo_failed'],
  async run(request, context) {
    return { url: request.url, ...(await cloneIntoSession(request, context)) };
  },
});

export const fsRead = definePack({
  name: 'fs.read',
  description: 'Reads a file inside a session. No path or symbolic link leads out of it.',
  input: z.strictObject({
    path: z.string().min(1).describe('The file, relative to the top of the clone.'),
    _session_id: z.string().min(1).describe('The session_id from repo.fetch. A pipeline passes it on by itself.'),
    encoding: anyEncoding.optional().describe('Ask for base64 to get it even for text.'),
  }),
  output: z.object({
    path: z.string().describe('The file, as it was given.'),
    ...encodedContent,
    size: z.int().describe('Its length in bytes.'),
  }),
  annotations: READS,
  errors: ['invalid_input', 'not_found', 'repo_failed'],
  async run({ path, _session_id, encoding }, { sessions }) {
    const bytes = await sessions.read(_session_id, path);
    return { path, ...encodeContent(bytes, encoding), size: bytes.length };
  },
});

const cloneClaim = z.object({
  session_id: sessionId,
  commit: z.string().optional().describe('The commit that it must be at: its id, or at least the first seven digits.'),
});

export const repoVerifyClone = definePack({
  name: 'repo.verify_clone',
  description: 'Audits a claim to have cloned repositories: each clone exists, has its files, and is at that commit.',
  input: z.strictObject({
    expected: z
      .array(z.union([z.string(), cloneClaim], 'expected a session id, or an object with "session_id"'))
      .min(1)
      .describe('The claimed clones, as session ids or as results of repo.fetch.'),
  }),
  output: z.object({
    verified: z.array(z.object({ session_id: sessionId, commit })).describe('The clones that are as claimed.'),
    missing: z.array(z.object({ session_id: sessionId, reason: missingReason })).describe('Those that are not.'),
    ...auditOutcome,
  }),
  annotations: READS,
  errors: ['invalid_input'],
  async run({ expected }, { sessions }) {
    return auditClones(expected, sessions);
  },
});
