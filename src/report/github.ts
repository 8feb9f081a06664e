import { MIB } from '../base/limits.js';
import type { Finding } from '../verdicts/model.js';
import type { Report } from '../verdicts/report.js';
import { groupRepeats } from './group.js';
import { escapeMarkdown } from './markdown.js';
import type { PathMapper } from './repository-path.js';
import { describeClaims, describeProblems, describeStaleBaseline } from './summary.js';
import { printableLines, withoutControls } from './terminal.js';

/** GitHub drops a job summary of more than 1 MiB whole. The rest is left for the closing lines. */
const SUMMARY_BYTES = MIB - 1024;

/** What makes a caller fail comes before what only misleads a reader. */
const BREAKS_CALLERS = new Set([
  'recipe-failed',
  'bad-wiring',
  'unknown-name',
  'unknown-input',
  'wrong-required',
  'wrong-type',
]);

const escapeData = (text: string): string => printableLines(text).join('\n').replace(/[%\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => withoutControls(text).replace(/[%:,]/g, encodeURIComponent);

/** GitHub shows ten annotations of each level, so each cause gets its turn before any repeat does. */
function byImportance(findings: readonly Finding[]): Finding[] {
  const groups = groupRepeats(findings);
  const firsts = groups
    .map(([first]) => first)
    .sort((a, b) => +BREAKS_CALLERS.has(b.rule) - +BREAKS_CALLERS.has(a.rule));
  const all = [...firsts, ...groups.flatMap((group) => group.slice(1))];
  return all.sort((a, b) => +(b.severity === 'error') - +(a.severity === 'error'));
}

function annotation(finding: Finding, pathOf: PathMapper): string {
  const { severity, rule, file, line, column, endLine, endColumn, message } = finding;
  // GitHub refuses columns on an annotation of several lines.
  const columns = line === endLine ? { col: column, endColumn } : {};
  const properties = Object.entries({ file: pathOf(file), line, endLine, ...columns, title: rule });
  const list = properties.map(([key, value]) => `${key}=${escapeProperty(String(value))}`).join(',');
  return `::${severity} ${list}::${escapeData(message)}`;
}

export function formatAnnotations({ findings, summary, staleBaseline }: Report, pathOf: PathMapper): string {
  return [
    ...byImportance(findings).map((finding) => annotation(finding, pathOf)),
    ...(staleBaseline.length > 0 ? [`::notice title=baseline::${describeStaleBaseline(staleBaseline)}`] : []),
    `${describeProblems(summary)} ${describeClaims(summary)}`,
  ].join('\n');
}

function findingsTable(findings: readonly Finding[], pathOf: PathMapper): string[] {
  const rows = ['| Where | Severity | Rule | Finding |', '| --- | --- | --- | --- |'];
  let bytes = 0;
  for (const [index, { file, line, severity, rule, message }] of byImportance(findings).entries()) {
    const row = `| ${escapeMarkdown(pathOf(file))}:${line} | ${severity} | ${rule} | ${escapeMarkdown(message)} |`;
    bytes += Buffer.byteLength(row) + 1;
    if (bytes > SUMMARY_BYTES)
      return [...rows, '', `${findings.length - index} more do not fit here; the log has them all.`];
    rows.push(row);
  }
  return rows;
}

export function formatJobSummary({ findings, summary, staleBaseline }: Report, pathOf: PathMapper): string {
  const sections = [
    '## packdocs',
    `**${describeProblems(summary)}** ${describeClaims(summary)}`,
    ...(staleBaseline.length > 0 ? [describeStaleBaseline(staleBaseline)] : []),
    ...(findings.length > 0 ? [findingsTable(findings, pathOf).join('\n')] : []),
  ];
  return `${sections.join('\n\n')}\n\n`;
}
