import type { Report } from '../verdicts/report.js';

/** Prints the report's own keys only, since a check's result also holds the config. */
export function formatJson({ version, findings, summary, byRule, unchecked, staleBaseline }: Report): string {
  return JSON.stringify({ version, findings, summary, byRule, unchecked, staleBaseline } satisfies Report, null, 2);
}
