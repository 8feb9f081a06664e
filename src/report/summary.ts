import { plural } from '../base/words.js';
import type { BaselineEntry, Summary } from '../verdicts/report.js';

export function describeProblems({ errors, warnings }: Summary): string {
  return errors + warnings === 0 ? 'No drift found.' : `${plural(errors, 'error')}, ${plural(warnings, 'warning')}.`;
}

export function describeClaims({ verified, drifted, unchecked, baselined, suppressed }: Summary): string {
  const accepted = [baselined && `${baselined} baselined`, suppressed && `${suppressed} suppressed`].filter(Boolean);
  return `Claims: ${[`${verified} verified`, `${drifted} drifted`, `${unchecked} unchecked`, ...accepted].join(', ')}.`;
}

export function describeStaleBaseline(entries: readonly BaselineEntry[]): string {
  const subject = plural(entries.length, 'baseline entry no longer matches', 'baseline entries no longer match');
  return `${subject}. Run "packdocs baseline --prune".`;
}
