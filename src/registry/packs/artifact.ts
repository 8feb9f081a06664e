import * as z from 'zod';
import { auditArtifacts } from '../artifacts/audit.js';
import { definePack } from '../define.js';
import { decodeContent, encodeContent } from '../encoding.js';
import { ADDS, anyEncoding, auditOutcome, encodedContent, missingReason, READS } from './shared.js';

const artifactKey = z.string().describe('The key that artifact.put returned: <namespace>/<id>-<filename>.');

const artifact = z.object({
  artifact_key: artifactKey,
  filename: z.string().describe('The name that it was stored under.'),
  namespace: z.string().describe('The group that it belongs to.'),
  size: z.int().describe('Its length in bytes.'),
  content_type: z.string().describe('Its media type.'),
});

export const artifactPut = definePack({
  name: 'artifact.put',
  description: 'Stores text or bytes under a new key. The write is atomic, survives a restart and replaces nothing.',
  input: z.strictObject({
    content: z.string().describe('What to store. It may be empty.'),
    filename: z.string().min(1).default('content.txt').describe('A plain file name, with no folders.'),
    namespace: z.string().min(1).default('default').describe('A plain name that groups related artifacts.'),
    content_type: z.string().min(1).optional().describe('The media type. If absent, it follows from the file name.'),
    encoding: anyEncoding.default('utf-8').describe('How the content is written: as text, or as base64 for bytes.'),
  }),
  output: artifact,
  annotations: ADDS,
  errors: ['invalid_input', 'artifact_failed'],
  async run({ content, encoding, filename, namespace, content_type }, { artifacts }) {
    return artifacts.put({ bytes: decodeContent(content, encoding), filename, namespace, content_type });
  },
});

export const artifactGet = definePack({
  name: 'artifact.get',
  description: 'Reads a stored artifact.',
  input: z.strictObject({
    artifact_key: artifactKey.min(1),
    encoding: anyEncoding.optional().describe('Ask for base64 to get it even for text.'),
  }),
  output: artifact.extend({
    ...encodedContent,
    sha256: z.string().describe('The digest of the stored bytes, in hex.'),
  }),
  annotations: READS,
  errors: ['invalid_input', 'not_found', 'artifact_failed'],
  async run({ artifact_key, encoding }, { artifacts }) {
    const { bytes, ...stored } = await artifacts.get(artifact_key);
    return { ...stored, ...encodeContent(bytes, encoding) };
  },
});

export const artifactList = definePack({
  name: 'artifact.list',
  description: 'Lists stored artifacts, newest first.',
  input: z.strictObject({
    namespace: z.string().optional().describe('Only those in this namespace.'),
    filename: z.string().optional().describe('Only those whose file name holds this text, in any letter case.'),
    limit: z.int().min(1).default(100).describe('The most to return.'),
  }),
  output: z.object({
    artifacts: z.array(artifact).describe('The artifacts that match.'),
    count: z.int().describe('How many were returned.'),
    truncated: z.boolean().describe('True when more match than the limit let through.'),
  }),
  annotations: READS,
  errors: ['invalid_input', 'artifact_failed'],
  async run(filter, context) {
    const { artifacts, total } = await context.artifacts.list(filter);
    return { artifacts, count: artifacts.length, truncated: total > artifacts.length };
  },
});

const artifactClaim = z.object({
  artifact_key: artifactKey,
  size: z.int().min(0).optional().describe('The length in bytes that it must have.'),
  sha256: z.string().optional().describe('The digest that it must have, in hex.'),
});

export const artifactVerifyManifest = definePack({
  name: 'artifact.verify_manifest',
  description:
    'Audits a claim to have stored artifacts, by reading each from the store. One that is absent, unreadable or ' +
    'not as claimed is reported as missing, which is no error. An empty file counts as present.',
  input: z.strictObject({
    expected: z
      .array(z.union([z.string(), artifactClaim], 'expected a key, or an object with "artifact_key"'))
      .min(1)
      .describe('The claimed artifacts, as keys or objects. Blank entries are dropped and duplicates count once.'),
  }),
  output: z.object({
    verified: z.array(artifact).describe('The artifacts that are as claimed.'),
    missing: z.array(z.object({ artifact_key: artifactKey, reason: missingReason })).describe('Those that are not.'),
    ...auditOutcome,
  }),
  annotations: READS,
  errors: ['invalid_input', 'artifact_failed'],
  async run({ expected }, { artifacts }) {
    return auditArtifacts(expected, artifacts);
  },
});
