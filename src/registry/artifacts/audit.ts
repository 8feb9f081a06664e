import { audit, type Audit } from '../audit.js';
import type { Artifact, ArtifactStore } from './store.js';

interface ArtifactClaim {
  artifact_key: string;
  size?: number;
  sha256?: string;
}

type Fact = Artifact & { sha256: string };

function mismatch({ size, sha256 }: ArtifactClaim, stored: Fact): string | undefined {
  if (size !== undefined && size !== stored.size) return `Its size is ${stored.size} bytes, not ${size}.`;
  if (sha256 !== undefined && sha256.trim().toLowerCase() !== stored.sha256) {
    return `Its sha256 is ${stored.sha256}, not ${sha256}.`;
  }
  return undefined;
}

export async function auditArtifacts(
  expected: (string | ArtifactClaim)[],
  store: ArtifactStore,
): Promise<Audit<{ artifact_key: string }, Artifact>> {
  // With no store to look in, "missing" would accuse the agent of what may be the server's fault.
  await store.exists();
  const claims = expected.map((entry) => (typeof entry === 'string' ? { artifact_key: entry } : entry));
  return audit(claims, {
    things: 'artifacts',
    nameOf: (claim) => ({ artifact_key: claim.artifact_key.trim() }),
    async find({ artifact_key }) {
      const { bytes, ...fact } = await store.get(artifact_key);
      return fact;
    },
    mismatch,
  });
}
