import { quote } from 'shell-quote';
import { MIB } from '../base/limits.js';
import type { Change } from '../catalog/change.js';
import type { Catalog } from '../catalog/model.js';
import type { Finding } from '../verdicts/model.js';
import type { Report } from '../verdicts/report.js';
import { countChanges, formatNotes, nounOf } from './changes.js';
import { byImportance, ruleLabel } from './group.js';
import { escapeMarkdown, inlineCode } from './markdown.js';
import type { PathMapper } from './repository-path.js';
import { describeClaims, describeProblems, describeStaleBaseline } from './summary.js';

/** GitHub drops a job summary of more than 1 MiB whole. */
const [CHANGE_BYTES, FINDING_BYTES] = [MIB / 4, MIB / 2];

/** What a check adds to its report. */
export interface Summarized extends Report {
  catalog: Catalog;
  since?: { base: string; changes: Change[] };
}

function cutTo(bytes: number, lines: readonly string[], whereElse: string): string {
  let used = 0;
  const end = lines.findIndex((line) => (used += Buffer.byteLength(line) + 1) > bytes);
  return (
    end < 0 ? lines : [...lines.slice(0, end), '', `${lines.length - end} more do not fit here; ${whereElse}.`]
  ).join('\n');
}

const shortRef = (ref: string): string => (/^[\da-f]{40}$/.test(ref) ? ref.slice(0, 12) : ref);

function changesSection({ since, catalog }: Summarized): string[] {
  if (!since) return [];
  const { base, changes } = since;
  const notes = formatNotes(changes, nounOf(catalog)).replace(/^###/gm, '####').split('\n');
  return [
    '### What changed for callers',
    `${countChanges(changes, shortRef(base), inlineCode)}.`,
    ...(changes.length > 0 ? [cutTo(CHANGE_BYTES, notes, '`packdocs diff` has them all')] : []),
  ];
}

/** To be run at the top of the repository. */
function mendingAdvice({ findings, since }: Summarized, pathOf: PathMapper): string[] {
  const mendable = findings.filter(({ fix }) => fix !== undefined).length;
  if (mendable === 0) return [];
  const root = pathOf('.');
  const words = [
    'packdocs',
    'fix',
    ...(since ? ['--since', shortRef(since.base)] : []),
    ...(root ? ['--root', root] : []),
  ];
  const share = mendable === findings.length ? 'them' : `the ${mendable} with one right answer`;
  return [`To mend ${share}, run ${inlineCode(quote(words))}.`];
}

function findingsSection(report: Summarized, pathOf: PathMapper): string[] {
  if (report.findings.length === 0) return [];
  const row = (finding: Finding): string => {
    const { file, line, severity, message } = finding;
    return `| ${[`${pathOf(file)}:${line}`, severity, ruleLabel(finding), message].map(escapeMarkdown).join(' | ')} |`;
  };
  const rows = [
    '| Where | Severity | Rule | Finding |',
    '| --- | --- | --- | --- |',
    ...byImportance(report.findings).map(row),
  ];
  return ['### Lines to mend', cutTo(FINDING_BYTES, rows, 'the log has them all'), ...mendingAdvice(report, pathOf)];
}

export function formatJobSummary(report: Summarized, pathOf: PathMapper): string {
  const { summary, staleBaseline } = report;
  const sections = [
    '## packdocs',
    ...changesSection(report),
    ...findingsSection(report, pathOf),
    `**${describeProblems(summary)}** ${describeClaims(summary)}`,
    ...(staleBaseline.length > 0 ? [describeStaleBaseline(staleBaseline)] : []),
  ];
  return `${sections.join('\n\n')}\n\n`;
}
