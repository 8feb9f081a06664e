import type { ParsedDoc } from '../../claims/doc.js';
import { judgePacks, type PacksToJudge } from '../../rules/judge.js';
import type { RuleId, Verdict } from '../../verdicts/model.js';
import type { Server } from './catalogs.js';

export const isRead = ({ config, isSkipped }: Server): boolean => !config.unread && !isSkipped;

export function judgeAgainst(
  { config, truth, earlier }: Server,
  docs: readonly ParsedDoc[],
  how: Pick<PacksToJudge, 'wholeProject' | 'cache' | 'onPage'>,
): Promise<Verdict[]> {
  return judgePacks(docs, { config, truth, earlier, ...how });
}

export function ofServer(server: string | undefined, verdict: Verdict): Verdict {
  if (server === undefined || verdict.status === 'verified') return verdict;
  return verdict.status === 'drifted'
    ? { ...verdict, finding: { ...verdict.finding, server } }
    : { ...verdict, claim: { ...verdict.claim, server } };
}

export function ruleOf(verdict: Verdict): RuleId {
  if (verdict.status === 'verified') return verdict.rule;
  return verdict.status === 'drifted' ? verdict.finding.rule : verdict.claim.rule;
}

/** The same for two verdicts on the same words. Undefined for a verdict that has no place. */
export function placeOf(verdict: Verdict): string | undefined {
  const span = verdict.grounds?.token.span ?? (verdict.status === 'drifted' ? verdict.finding : undefined);
  return span && `${span.file}:${span.line}:${span.column}`;
}

export function withoutFix(verdict: Verdict): Verdict {
  return verdict.status === 'drifted' ? { ...verdict, finding: { ...verdict.finding, fix: undefined } } : verdict;
}
