import { stringify } from 'yaml';
import type { RuleDefinition, RuleExample } from '../rules/definition.js';
import type { Signal } from '../verdicts/model.js';
import type { ExplainedClaim, Explanation } from '../verdicts/report.js';
import { printableLines } from './terminal.js';

const SIDES = { confirms: 'for', excuses: 'against', doubts: 'against', freezes: 'no fix' };

const row = (label: string, text: string): string => `  ${label.padEnd(10)}${text}`;
const indent = (text: string): string => text.trimEnd().replace(/^(?=.)/gm, '    ');

const signalRow = ({ cue, effect, strength, reason }: Signal): string =>
  row(SIDES[effect], `${reason} (${cue}, a ${strength})`);

function claimRows(claim: ExplainedClaim): string[] {
  const { token, rule, verdict, severity, takenFor, message, signals, fix, acceptedBy, overrule } = claim;
  return [
    `"${token}"  ${severity ?? verdict}  ${rule}`,
    ...(takenFor ? [row('taken for', takenFor)] : []),
    ...signals.map(signalRow),
    row('verdict', message ? `${verdict}: ${message}` : verdict),
    ...(fix === undefined ? [] : [row('fix', fix)]),
    ...(acceptedBy ? [row('accepted', `by ${acceptedBy}`)] : []),
    ...(overrule ? [row('overrule', overrule)] : []),
  ];
}

export function formatExplanation({ file, line, claims, note }: Explanation): string {
  const parts = [`${file}:${line}`, ...claims.map((claim) => claimRows(claim).join('\n')), ...(note ? [note] : [])];
  return printableLines(parts.join('\n\n')).join('\n');
}

function exampleText({ title, files, config, messages }: RuleExample): string {
  const shown = { ...(config && { 'packdocs.config.yaml': stringify(config) }), ...files };
  return [
    `${messages.length > 0 ? 'Reported' : 'Accepted'}: ${title}`,
    ...Object.entries(shown).map(([file, text]) => `  ${file}\n${indent(text)}`),
    ...messages.map((message) => `  → ${message}`),
  ].join('\n');
}

export function formatRule({ id, severity, summary, explanation, examples }: RuleDefinition): string {
  return [`${id} (${severity} by default)`, summary, explanation, ...examples.map(exampleText)].join('\n\n');
}
