import { FileError } from '../base/errors.js';
import type { ReadFile } from '../base/file-cache.js';
import { groupBy } from '../base/group-by.js';
import { didYouMean } from '../base/nearest.js';
import { isRuleId, RULE_IDS, type Finding } from '../verdicts/model.js';
import type { Scope } from './scope.js';
import { IGNORE, IGNORE_PAGE, readSuppressions, type Suppression } from './suppression-comments.js';

export interface Suppressed {
  /** What no comment silences, and a finding for each comment that is malformed or silences nothing. */
  findings: Finding[];
  suppressed: number;
}

function faultOf({ keyword, rules, reason }: Suppression): string | undefined {
  if (keyword !== IGNORE && keyword !== IGNORE_PAGE)
    return `There is no "${keyword}". Write ${IGNORE} or ${IGNORE_PAGE}.`;
  if (rules.length === 0) return `This suppression names no rule. Write "${keyword} RULE: reason".`;
  const unknown = rules.find((rule) => !isRuleId(rule));
  if (unknown) return `There is no rule "${unknown}".${didYouMean(unknown, RULE_IDS)}`;
  return reason === ''
    ? `This suppression gives no reason. Write "${keyword} ${rules.join(', ')}: reason".`
    : undefined;
}

function complaint({ span }: Suppression, token: string, message: string): Finding {
  return { rule: 'bad-suppression', severity: 'warning', ...span, subject: '', token, message };
}

function suppressionsIn(file: string, read: ReadFile): Suppression[] {
  try {
    return readSuppressions(read(file));
  } catch (error) {
    // A file that cannot be read is reported by whatever needed its content.
    if (error instanceof FileError) return [];
    throw error;
  }
}

/** Applies the comments in `files`, and in any other file that has a finding. */
export function suppress(findings: Finding[], files: readonly string[], read: ReadFile, scope: Scope): Suppressed {
  const byFile = groupBy(findings, ({ file }) => file);
  const silenced = new Set<Finding>();
  const complaints: Finding[] = [];
  for (const file of new Set([...files, ...byFile.keys()])) {
    const candidates = byFile.get(file) ?? [];
    for (const comment of suppressionsIn(file, read)) {
      const fault = faultOf(comment);
      if (fault) {
        complaints.push(complaint(comment, comment.rules.join(', '), fault));
        continue;
      }
      const covered = candidates.filter(({ line }) => line >= comment.firstLine && line <= comment.lastLine);
      for (const rule of comment.rules.filter(isRuleId)) {
        const hits = covered.filter((finding) => finding.rule === rule);
        for (const hit of hits) silenced.add(hit);
        if (hits.length === 0 && scope.covers(rule, file)) {
          complaints.push(complaint(comment, rule, `This suppression of ${rule} silences nothing. Remove it.`));
        }
      }
    }
  }
  return {
    findings: [...findings.filter((finding) => !silenced.has(finding)), ...complaints],
    suppressed: silenced.size,
  };
}
