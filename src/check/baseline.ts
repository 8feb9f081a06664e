import { compareText } from '../base/words.js';
import type { Finding } from '../verdicts/model.js';
import type { BaselineEntry } from '../verdicts/report.js';

// No line number, so that moving text changes nothing. The truth, so that a count fails again when it moves.
function keyOf({ file, rule, subject, token, truth = '' }: Finding | BaselineEntry): string {
  return [file, rule, subject, token, truth].join('\0');
}

/** Sorted, with equal entries added up. */
export function mergeEntries(entries: readonly BaselineEntry[]): BaselineEntry[] {
  const merged = new Map<string, BaselineEntry>();
  for (const entry of entries) {
    merged.set(keyOf(entry), { ...entry, count: entry.count + (merged.get(keyOf(entry))?.count ?? 0) });
  }
  return [...merged].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
}

export function entriesFor(findings: readonly Finding[]): BaselineEntry[] {
  return mergeEntries(
    findings.map(({ file, rule, subject, token, truth = '' }) => ({ file, rule, subject, token, truth, count: 1 })),
  );
}

export interface BaselineMatch {
  accepted: Finding[];
  fresh: Finding[];
  /** The entries with occurrences to spare, each with the count that is left. */
  unmatched: BaselineEntry[];
}

/** An entry accepts as many findings as its count, and no more. */
export function matchBaseline(findings: readonly Finding[], entries: readonly BaselineEntry[]): BaselineMatch {
  const left = new Map(mergeEntries(entries).map((entry) => [keyOf(entry), entry]));
  const [accepted, fresh]: [Finding[], Finding[]] = [[], []];
  for (const finding of findings) {
    const entry = left.get(keyOf(finding));
    if (entry && entry.count > 0) {
      entry.count -= 1;
      accepted.push(finding);
    } else {
      fresh.push(finding);
    }
  }
  return { accepted, fresh, unmatched: [...left.values()].filter(({ count }) => count > 0) };
}
