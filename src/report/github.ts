import type { Finding } from '../verdicts/model.js';
import type { Report } from '../verdicts/report.js';
import { byImportance, ruleLabel } from './group.js';
import type { PathMapper } from './repository-path.js';
import { describeClaims, describeProblems, describeStaleBaseline } from './summary.js';
import { printableLines, withoutControls } from './terminal.js';

const escapeData = (text: string): string => printableLines(text).join('\n').replace(/[%\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => withoutControls(text).replace(/[%:,]/g, encodeURIComponent);

function annotation(finding: Finding, pathOf: PathMapper): string {
  const { severity, file, line, column, endLine, endColumn, message } = finding;
  // GitHub refuses columns on an annotation of several lines.
  const columns = line === endLine ? { col: column, endColumn } : {};
  const properties = Object.entries({ file: pathOf(file), line, endLine, ...columns, title: ruleLabel(finding) });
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
