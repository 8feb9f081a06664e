import { foldName } from '../base/nearest.js';
import type { Change } from '../catalog/change.js';
import type { Finding } from '../verdicts/model.js';
import type { ChangeWithImpact } from '../verdicts/report.js';

const lastSegment = (path: string): string =>
  path
    .replace(/[[\]?]/g, '')
    .split('.')
    .at(-1)!;
const isMembership = ({ target, kind }: Change): boolean =>
  (target === 'pack' || target === 'pipeline') && kind !== 'steps-changed';

/** Docs may add a client's prefix to a name, or drop a pipeline's. */
function namesOldSubject({ token }: Finding, change: Change): boolean {
  const [written, name] = [foldName(token), foldName(change.from ?? change.subject)];
  return written !== '' && (written.endsWith(name) || name.endsWith(written));
}

function namesField({ token, message }: Finding, { field, from, kind }: Change): boolean {
  const names = [field, kind === 'renamed' ? from : undefined].flatMap((path) => (path ? [lastSegment(path)] : []));
  // A finding about a value or a whole call has another token, and quotes the field in its message.
  return names.some((name) => lastSegment(token) === name || message.includes(`"${name}"`));
}

/** The changes that explain a finding: those of the most exact test that any change meets. */
function causesOf(finding: Finding, changes: readonly Change[]): Change[] {
  const { rule, subject, token } = finding;
  const countedTarget = subject === 'pipelines' ? 'pipeline' : 'pack';
  const tests: ((change: Change) => boolean)[] =
    rule === 'stale-count'
      ? [({ target, kind }) => target === countedTarget && (kind === 'added' || kind === 'removed')]
      : [
          (change) => isMembership(change) && (change.from ?? change.subject) === token,
          (change) =>
            change.subject === subject &&
            change.field !== undefined &&
            lastSegment(change.field) === lastSegment(token),
          (change) => change.subject === subject && namesField(finding, change),
          (change) => isMembership(change) && change.kind !== 'added' && namesOldSubject(finding, change),
          (change) => change.subject === subject,
          (change) => namesField(finding, change),
        ];
  return tests.map((test) => changes.filter(test)).find((causes) => causes.length > 0) ?? [];
}

/** Files each finding that the old catalog did not give under the changes that caused it. */
export function attributeFindings(
  changes: readonly Change[],
  before: readonly Finding[],
  after: readonly Finding[],
): ChangeWithImpact[] {
  const identify = ({ rule, file, line, column, token }: Finding): string =>
    [rule, file, line, column, token].join('\0');
  const alreadyWrong = new Set(before.map(identify));
  const impact = new Map<Change, Finding[]>(changes.map((change) => [change, []]));
  for (const finding of after) {
    if (alreadyWrong.has(identify(finding))) continue;
    for (const cause of causesOf(finding, changes)) impact.get(cause)!.push(finding);
  }
  return Array.from(impact, ([change, findings]) => ({ ...change, findings }));
}
