import { createHash } from 'node:crypto';
import type { Report } from '../verdicts/report.js';
import type { PathMapper } from './repository-path.js';

const SEVERITIES = { error: 'major', warning: 'minor' } as const;

/** GitLab's code quality report. */
export function formatCodeQuality({ findings }: Report, pathOf: PathMapper): string {
  const copies = new Map<string, number>();
  const issues = findings.map(({ rule, severity, message, file, line, subject, token, server }) => {
    // GitLab compares branches by fingerprint, so it holds no line. It also shows only one issue for each.
    const identity = JSON.stringify([pathOf(file), rule, server, subject, token]);
    copies.set(identity, (copies.get(identity) ?? 0) + 1);
    return {
      description: server ? `${server}: ${message}` : message,
      check_name: rule,
      fingerprint: createHash('sha256')
        .update(`${identity}${copies.get(identity)}`)
        .digest('hex'),
      severity: SEVERITIES[severity],
      location: { path: pathOf(file), lines: { begin: line } },
    };
  });
  return JSON.stringify(issues, null, 2);
}
