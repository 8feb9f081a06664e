import { resolve } from 'node:path';
import { isFile } from '../base/disk.js';
import { PackdocsError } from '../base/errors.js';
import { relativePath } from '../base/paths.js';
import { describeClaim } from '../claims/describe.js';
import type { Finding, Verdict } from '../verdicts/model.js';
import type { ExplainedClaim, Explanation } from '../verdicts/report.js';
import { readBaseline } from './baseline-file.js';
import { matchBaseline } from './baseline.js';
import { judgeProject } from './judge-project.js';
import { openProject, type CheckOptions, type Project } from './project.js';

const isSame = (a: Finding, b: Finding): boolean =>
  a.rule === b.rule && a.column === b.column && a.token === b.token && a.message === b.message;

function waysToAccept({ rule, subject }: Finding): string {
  const comment = `If the docs are right, put <!-- packdocs-ignore ${rule}: reason --> on this line or the one above`;
  if (rule === 'unknown-name') return `${comment}, or add "${subject}" to "allow" in the config.`;
  const side = /^unknown-(input|output)$/.exec(rule)?.[1];
  return side ? `${comment}, or list the field under "ambient.${side}s" in the config.` : `${comment}.`;
}

/** `reported` are the line's findings after suppressions and severities, and `fresh` those that no baseline accepts. */
function outcomeOf(verdict: Verdict, reported: Finding[], fresh: Finding[]): Partial<ExplainedClaim> {
  if (verdict.status === 'verified') return { rule: verdict.rule };
  if (verdict.status === 'unchecked') {
    const { rule, token, reason, cue } = verdict.claim;
    const overrule =
      cue && 'If it is meant of today, reword or move it so that the signals against drift do not apply.';
    return { rule, token, message: reason, overrule };
  }
  const { rule, token, message, column, fix } = verdict.finding;
  const finding = reported.find((other) => isSame(other, verdict.finding));
  if (!finding) return { rule, token, message, column, acceptedBy: 'a suppression or the config' };
  const { severity } = finding;
  return fresh.includes(finding)
    ? { rule, token, message, column, severity, fix, overrule: waysToAccept(finding) }
    : { rule, token, message, column, severity, fix, acceptedBy: 'the baseline' };
}

function placeOf(verdict: Verdict): { file: string; line: number } | undefined {
  if (verdict.status === 'verified') return verdict.grounds?.token.span;
  return verdict.status === 'drifted' ? verdict.finding : verdict.claim;
}

function whyNoClaim({ scope, groups }: Project, file: string): string {
  const doc = groups.flatMap(({ docs }) => docs).find(({ source }) => source.file === file);
  if (doc?.isHistory) return 'It is a history page, whose counts, names and fields are not read.';
  return scope.docs.includes(file) ? 'No claim was read on this line.' : 'This file is not among the docs.';
}

/** Each claim on one line, as a check of the whole project sees it. */
export async function explainLine(path: string, line: number, options: CheckOptions): Promise<Explanation> {
  const project = await openProject(options);
  const { root } = project.config;
  const file = relativePath(root, path);
  if (!isFile(resolve(root, file))) throw new PackdocsError(`The file ${file} does not exist.`);
  const { lineCount } = project.read(file);
  if (line < 1 || line > lineCount) throw new PackdocsError(`${file} has no line ${line}: its last is ${lineCount}.`);

  const isHere = (place?: { file: string; line: number }): boolean => place?.file === file && place.line === line;
  const { verdicts, findings } = await judgeProject(project);
  const { fresh } = matchBaseline(findings, readBaseline(root) ?? []);
  const claims = verdicts
    .filter((verdict) => isHere(placeOf(verdict)))
    .map((verdict) => {
      const { token, claim, signals } = verdict.grounds ?? {};
      return {
        token: token?.text,
        column: token?.span.column,
        takenFor: claim && describeClaim(claim),
        verdict: verdict.status,
        ...outcomeOf(verdict, findings.filter(isHere), fresh),
        signals: signals?.() ?? [],
      } as ExplainedClaim;
    })
    .sort((a, b) => (a.column ?? 0) - (b.column ?? 0));
  return { version: 1, file, line, claims, note: claims.length === 0 ? whyNoClaim(project, file) : undefined };
}
