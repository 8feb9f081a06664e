import { RULE_IDS, type RuleId } from '../verdicts/model.js';
import type { BaselineEntry, Report, Tally } from '../verdicts/report.js';
import { matchBaseline } from './baseline.js';
import type { Judgement } from './judge-project.js';
import { sayUndocumentedOnce } from './mostly-undocumented.js';
import type { Project } from './project.js';

/** The report on a judgement, less the findings that the baseline accepts. */
export function summarize(
  judgement: Judgement,
  baseline: readonly BaselineEntry[],
  { scope, servers }: Project,
): Report {
  const { accepted, fresh, unmatched } = matchBaseline(judgement.findings, baseline);
  const findings = sayUndocumentedOnce(fresh, servers);
  const verified = judgement.verdicts.filter((verdict) => verdict.status === 'verified');
  const unchecked = judgement.verdicts.flatMap((verdict) => (verdict.status === 'unchecked' ? [verdict.claim] : []));

  const tallies: Report['byRule'] = {};
  const tallyOf = (rule: RuleId): Tally => (tallies[rule] ??= { verified: 0, drifted: 0, unchecked: 0 });
  for (const { rule } of verified) tallyOf(rule).verified += 1;
  for (const { rule } of findings) tallyOf(rule).drifted += 1;
  for (const { rule } of unchecked) tallyOf(rule).unchecked += 1;
  const byRule = Object.fromEntries(RULE_IDS.flatMap((rule) => (tallies[rule] ? [[rule, tallies[rule]]] : [])));

  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const summary = {
    verified: verified.length,
    drifted: findings.length,
    unchecked: unchecked.length,
    errors,
    warnings: findings.length - errors,
    baselined: accepted.length,
    suppressed: judgement.suppressed,
  };
  const staleBaseline = unmatched.filter(({ rule, file }) => scope.covers(rule, file));
  return { version: 1, findings, summary, byRule, unchecked, staleBaseline };
}
