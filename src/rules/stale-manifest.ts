import { knowsAll } from '../catalog/surface.js';
import type { BundleListClaim, VersionClaim } from '../claims/surface/model.js';
import type { Verdict } from '../verdicts/model.js';
import type { Evidence, Rule } from './rule.js';
import { driftAt, uncheckedAt, verifiedAt } from './support/verdicts.js';
import { onServer } from './surface/examples.js';
import { judgeToolName } from './surface/tool-references.js';

/** `0.0.0` and `${VERSION}` wait for a release to fill them in. */
const isReleased = (version: string): boolean => /^\d+\.\d+/.test(version) && !version.startsWith('0.0.0');

function judgeVersion(claim: VersionClaim, { truth: { catalog } }: Evidence): Verdict {
  const { token } = claim;
  const stating = (catalog.launch ?? []).filter(({ name, version }) => version && (claim.package ?? name) === name);
  const [own] = stating;
  if (stating.some(({ version }) => version === token.text)) return verifiedAt(staleManifest, token, claim);
  if (!own || !isReleased(own.version!) || !isReleased(token.text))
    return uncheckedAt(staleManifest, token, 'the version is not in the source, or is set by a release', claim);
  const message = `${own.source.file} is at version ${own.version}, not ${token.text}.`;
  return driftAt(staleManifest, token, {
    severity: 'warning',
    subject: own.name,
    message,
    truth: own.version,
    definedAt: own.source,
  });
}

function* judgeTools({ token, names, isWhole }: BundleListClaim, evidence: Evidence): Iterable<Verdict> {
  for (const name of names) yield judgeToolName(staleManifest, name, evidence);
  const listed = new Set(names.map(({ text }) => evidence.names.resolve(text)?.subject.name));
  for (const { name, conditional, source } of isWhole && evidence.wholeProject ? evidence.truth.catalog.packs : []) {
    const message = `The tool ${name} is missing from this list. Add it, or set "tools_generated".`;
    if (!conditional && !listed.has(name))
      yield driftAt(staleManifest, token, { subject: name, message, definedAt: source ?? undefined });
  }
}

/** A bundle may carry the text of a prompt itself, so one that the server lacks is no error. */
function* judgePrompts({ names }: BundleListClaim, { truth: { catalog } }: Evidence): Iterable<Verdict> {
  for (const token of names) {
    const message = `The server offers no prompt "${token.text}".`;
    if (catalog.prompts?.some(({ name }) => name === token.text)) yield verifiedAt(staleManifest, token);
    else if (!knowsAll(catalog, 'prompts')) yield uncheckedAt(staleManifest, token, 'the prompts are not all known');
    else yield driftAt(staleManifest, token, { severity: 'warning', subject: token.text, message });
  }
}

const bundle = (version: string, ...tools: string[]): Record<string, string> => ({
  'manifest.json': `${JSON.stringify({ manifest_version: '0.3', version, server: {}, tools: tools.map((name) => ({ name })) })}\n`,
});

export const staleManifest: Rule = {
  id: 'stale-manifest',
  severity: 'error',
  summary: 'A server.json, a manifest.json or a smithery.yaml disagrees with the server.',
  explanation: `A registry shows what the manifest says, and an installer runs it.

These files are found at the server's root with no config. Their package, command, variables and flags are checked as a
client's config is, and a bundle's tools against the catalog. A version that differs is a warning, since a release may set it.`,
  examples: [
    onServer(
      'A bundle that fell behind',
      [],
      bundle('1.1.0', 'kiln_fire', 'wheel_spin'),
      'pyproject.toml is at version 1.2.0, not 1.1.0.',
      'There is no tool "wheel_spin".',
    ),
    onServer('A version that a release sets', [], bundle('0.0.0', 'kiln_fire')),
  ],
  *judge(evidence) {
    for (const claim of evidence.claims('version')) yield judgeVersion(claim, evidence);
    for (const claim of evidence.claims('bundle-list'))
      yield* (claim.token.text === 'tools' ? judgeTools : judgePrompts)(claim, evidence);
  },
};
