import { groupBy } from '../base/group-by.js';
import type { Finding } from '../verdicts/model.js';

export type Group = [first: Finding, ...repeats: Finding[]];

/** What makes a caller fail comes before what only misleads a reader. */
const BREAKS_CALLERS = new Set([
  'recipe-failed',
  'bad-wiring',
  'unknown-name',
  'unknown-input',
  'wrong-required',
  'wrong-type',
]);

export const ruleLabel = ({ rule, server }: Pick<Finding, 'rule' | 'server'>): string =>
  server ? `${rule} (${server})` : rule;

// One new pack makes every total stale, whichever number each page states.
function causeOf({ rule, severity, subject, truth, message, server }: Finding): string {
  return JSON.stringify([rule, severity, server, ...(rule === 'stale-count' ? [subject, truth] : [message])]);
}

/** Findings with one cause, in order of first appearance. */
export function groupRepeats(findings: readonly Finding[]): Group[] {
  return [...groupBy(findings, causeOf).values()];
}

/** GitHub shows ten annotations of each level, so each cause gets its turn before any repeat does. */
export function byImportance(findings: readonly Finding[]): Finding[] {
  const groups = groupRepeats(findings);
  const firsts = groups
    .map(([first]) => first)
    .sort((a, b) => +BREAKS_CALLERS.has(b.rule) - +BREAKS_CALLERS.has(a.rule));
  const all = [...firsts, ...groups.flatMap((group) => group.slice(1))];
  return all.sort((a, b) => +(b.severity === 'error') - +(a.severity === 'error'));
}
