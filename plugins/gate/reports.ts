import { byPlace } from '../../src/check/judge-project.js';
import type { RuleId, Unchecked } from '../../src/verdicts/model.js';
import type { Report } from '../../src/verdicts/report.js';

function sum<Totals extends object>(a: Totals, b: Partial<Totals> = {}): Totals {
  const entries = Object.entries(a).map(([key, total]) => [key, total + ((b[key as keyof Totals] as number) ?? 0)]);
  return Object.fromEntries(entries) as Totals;
}

/** One report on the pages of two checks. What is stale in the baseline is the first one's to say. */
export function joinReports<Whole extends Report>(whole: Whole, part: Report): Whole {
  const byRule = { ...whole.byRule };
  for (const [rule, tally] of Object.entries(part.byRule)) byRule[rule as RuleId] = sum(tally, byRule[rule as RuleId]);
  return {
    ...whole,
    findings: [...whole.findings, ...part.findings].sort(byPlace),
    unchecked: [...whole.unchecked, ...part.unchecked],
    summary: sum(whole.summary, part.summary),
    byRule,
  };
}

/** The report on pages that are published and could not be checked. */
export function reportOnUnread(pages: Pick<Unchecked, 'file' | 'reason'>[]): Report {
  const rule = 'unreadable-file';
  const tally = { verified: 0, drifted: 0, unchecked: pages.length };
  return {
    version: 1,
    findings: [],
    unchecked: pages.map((page) => ({ ...page, rule, line: 1, token: '' })),
    summary: { ...tally, errors: 0, warnings: 0, baselined: 0, suppressed: 0 },
    byRule: pages.length > 0 ? { [rule]: tally } : {},
    staleBaseline: [],
  };
}
