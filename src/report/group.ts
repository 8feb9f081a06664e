import { groupBy } from '../base/group-by.js';
import type { Finding } from '../verdicts/model.js';

export type Group = [first: Finding, ...repeats: Finding[]];

// One new pack makes every total stale, whichever number each page states.
function causeOf({ rule, severity, subject, truth, message }: Finding): string {
  return JSON.stringify(rule === 'stale-count' ? [rule, severity, subject, truth] : [rule, severity, message]);
}

/** Findings with one cause, in order of first appearance. */
export function groupRepeats(findings: readonly Finding[]): Group[] {
  return [...groupBy(findings, causeOf).values()];
}
