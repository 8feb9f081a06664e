import { cachedReader, type ReadFile } from '../base/file-cache.js';
import { plural } from '../base/words.js';
import type { Finding } from '../verdicts/model.js';
import type { Report } from '../verdicts/report.js';
import { displayWidth, excerptOf } from './excerpt.js';
import { groupRepeats, ruleLabel, type Group } from './group.js';
import { describeClaims, describeProblems, describeStaleBaseline } from './summary.js';
import { painter, printable, printableLines, wantsColor, withoutCommands, type Paint } from './terminal.js';

export interface TextOptions {
  /** Where the files are, for showing the lines. */
  root: string;
  color?: boolean;
  /** Also list the unchecked claims, with their reasons. */
  verbose?: boolean;
}

const SEVERITY_STYLE = { error: 'red', warning: 'yellow' } as const;

const placeOf = ({ file, line, column }: Finding): string => printable(`${file}:${line}:${column}`);

function codeFrame(finding: Finding, read: ReadFile, paint: Paint): string[] {
  const excerpt = excerptOf(finding, read);
  if (!excerpt) return [];
  const [before, marked] = excerpt;
  const number = String(finding.line);
  const underline = paint(SEVERITY_STYLE[finding.severity], '─'.repeat(Math.max(1, displayWidth(marked))));
  return [
    `${paint('dim', `${number} │`)} ${excerpt.join('')}`,
    `${paint('dim', `${' '.repeat(number.length)} │`)} ${' '.repeat(displayWidth(before))}${underline}`,
  ];
}

function formatGroup([first, ...repeats]: Group, read: ReadFile, paint: Paint): string {
  const { severity, message, definedAt } = first;
  const repeatLine = (finding: Finding): string =>
    `  ${placeOf(finding)}  ${paint('dim', excerptOf(finding, read)?.join('') ?? '')}`.trimEnd();
  const details = [
    ...printableLines(message),
    ...codeFrame(first, read, paint),
    ...(definedAt ? [paint('dim', printable(`defined at ${definedAt.file}:${definedAt.line}`))] : []),
    ...(repeats.length > 0 ? [`and in ${plural(repeats.length, 'more place')}:`, ...repeats.map(repeatLine)] : []),
  ];
  const heading = `${paint('bold', placeOf(first))}  ${paint(SEVERITY_STYLE[severity], severity)}  ${printable(ruleLabel(first))}`;
  return withoutCommands([heading, ...details].join('\n  '));
}

function formatList(heading: string, rows: string[]): string[] {
  return rows.length === 0 ? [] : [[heading, ...rows.map(printable)].join('\n  ')];
}

export function formatText(report: Report, { root, color = wantsColor(), verbose = false }: TextOptions): string {
  const { findings, summary, unchecked, staleBaseline } = report;
  const [read, paint] = [cachedReader(root), painter(color)];
  const uncheckedRows = (verbose ? unchecked : []).map(
    ({ file, line, token, reason, ...claim }) =>
      `${file}:${line}  ${ruleLabel(claim)}  ${token && `"${token}": `}${reason}`,
  );
  const staleRows = staleBaseline.map(({ file, rule, subject, token }) => `${file}  ${rule}  ${token || subject}`);
  const verdictStyle = summary.errors > 0 ? 'red' : summary.warnings > 0 ? 'yellow' : 'green';
  return [
    ...groupRepeats(findings).map((group) => formatGroup(group, read, paint)),
    ...formatList('Unchecked claims:', uncheckedRows),
    ...formatList(describeStaleBaseline(staleBaseline), staleRows),
    `${paint(verdictStyle, describeProblems(summary))} ${describeClaims(summary)}`,
  ].join('\n\n');
}
