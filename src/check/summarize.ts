import { compareText } from '../base/words.js';
import type { Finding, Verdict } from '../verdicts/model.js';
import type { Report } from '../verdicts/report.js';

export function compareFindings(a: Finding, b: Finding): number {
  return compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule);
}

export function summarize(verdicts: Verdict[]): Report {
  const findings = verdicts
    .flatMap((verdict) => (verdict.status === 'drifted' ? [verdict.finding] : []))
    .sort(compareFindings);
  const unchecked = verdicts.flatMap((verdict) => (verdict.status === 'unchecked' ? [verdict.claim] : []));
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const verified = verdicts.length - findings.length - unchecked.length;
  const summary = {
    verified,
    drifted: findings.length,
    unchecked: unchecked.length,
    errors,
    warnings: findings.length - errors,
    baselined: 0,
    suppressed: 0,
  };
  return { version: 1, findings, summary, byRule: {}, unchecked, staleBaseline: [] };
}
