import { plural } from '../base/words.js';
import type { Finding } from '../verdicts/model.js';
import type { ChangeWithImpact, DiffReport } from '../verdicts/report.js';
import { countChanges, describeChange, type Quote } from './changes.js';
import { escapeMarkdown, inlineCode } from './markdown.js';
import { painter, printable, wantsColor } from './terminal.js';

/** GitHub refuses a comment of more than 65,536 characters. */
const COMMENT_LENGTH = 60_000;

/** The lines under each change. A count that several changes make stale is spelt out under the first. */
function impactLister(describe: (finding: Finding) => string): (change: ChangeWithImpact) => string[] {
  const listed = new Set<Finding>();
  return ({ findings }) => {
    const unlisted = findings.filter((finding) => !listed.has(finding));
    for (const finding of unlisted) listed.add(finding);
    const repeats = findings.length - unlisted.length;
    return [...unlisted.map(describe), ...(repeats > 0 ? [`${plural(repeats, 'line')} listed above`] : [])];
  };
}

function conclude({ base, changes, unresolved }: DiffReport, code: Quote): string {
  const lines = new Set(changes.flatMap(({ findings }) => findings.map(({ file, line }) => `${file}:${line}`)));
  const impact = changes.length > 0 ? `; ${plural(lines.size, 'line')} of docs and recipes made wrong` : '';
  const totals = `${countChanges(changes, base, code)}${impact}.`;
  const caveat = ` ${plural(unresolved.length, 'registration')} could not be read, so the list may be incomplete.`;
  return unresolved.length > 0 ? totals + caveat : totals;
}

export function formatDiffText(report: DiffReport): string {
  const paint = painter(wantsColor());
  const impactOf = impactLister(({ file, line, column, rule, message }) =>
    printable(`${file}:${line}:${column}  ${rule}  ${message}`),
  );
  const entries = report.changes.map((change) => {
    const label = change.breaking ? paint('red', 'breaking') : paint('green', 'safe    ');
    return [`${label}  ${describeChange(change, report.noun, printable)}`, ...impactOf(change)].join('\n    ');
  });
  return [...entries, ...(entries.length > 0 ? [''] : []), conclude(report, printable)].join('\n');
}

export function formatDiffMarkdown(report: DiffReport): string {
  const impactOf = impactLister(
    ({ file, line, message }) => `${inlineCode(`${file}:${line}`)} ${escapeMarkdown(message)}`,
  );
  const section = (heading: string, breaking: boolean): string[] => {
    const changes = report.changes.filter((change) => change.breaking === breaking);
    const items = changes.flatMap((change) => [
      `- ${describeChange(change, report.noun, inlineCode)}`,
      ...impactOf(change).map((line) => `  - ${line}`),
    ]);
    return changes.length === 0 ? [] : [`### ${heading}`, items.join('\n')];
  };
  const sections = [...section('Breaks callers', true), ...section('Safe for callers', false)];
  const whole = ['## Catalog changes', conclude(report, inlineCode), ...sections].join('\n\n');
  if (whole.length <= COMMENT_LENGTH) return whole;
  return `${whole.slice(0, whole.lastIndexOf('\n', COMMENT_LENGTH))}\n\nThe rest does not fit here. Run \`packdocs diff\` for all of it.`;
}
