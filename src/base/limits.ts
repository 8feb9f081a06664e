export const MIB = 1024 * 1024;

/** Each limit lies well above what real projects bring. docs/limits.md states them. */
export const LIMITS = {
  docBytes: 2 * MIB,
  allDocsBytes: 32 * MIB,
  sourceBytes: 4 * MIB,
  sourceDepth: 300,
  sourceCallDepth: 64,
  sourceLoopTurns: 10_000,
  sourceItems: 20_000,
  sourceSteps: 500_000,
  sourceTotalSteps: 5_000_000,
  surfaceSteps: 10_000,
  surfaceTotalSteps: 500_000,
  searchedCodeBytes: 64 * MIB,
  snapshotBytes: 64 * MIB,
  markdownDepth: 100,
  nameLength: 200,
  jsonDepth: 100,
  htmlDepth: 200,
  yamlAliases: 100,
  refDepth: 32,
  frontMatterBytes: MIB / 16,
  pipelineSteps: 100,
  referencedBytes: 32 * MIB,
  artifactBytes: 8 * MIB,
  replyBytes: 16 * MIB,
  toolPages: 1000,
  stdioMessageBytes: 64 * MIB,
  httpBodyBytes: 16 * MIB,
  cacheBytes: 128 * MIB,
  cacheFiles: 500,
  gitSeconds: 120,
  shownFields: 500,
  shownClaims: 300,
  shownOutputCharacters: 20_000,
} as const;

export function formatBytes(bytes: number): string {
  return bytes >= MIB ? `${Number((bytes / MIB).toFixed(1))} MiB` : `${Math.ceil(bytes / 1024)} KiB`;
}
