import { globMatcher } from '../base/globs.js';
import type { Config } from '../config/load.js';
import type { Finding } from '../verdicts/model.js';

/** Gives each finding the severity that the config sets for its rule and file, and drops those set to `off`. */
export function applySeverities(findings: readonly Finding[], config: Config): Finding[] {
  const overrides = config.overrides.map(({ files, rules }) => ({ matches: globMatcher(config.root, files), rules }));
  return findings.flatMap((finding) => {
    const { rule, file } = finding;
    const override = overrides.findLast(({ matches, rules }) => rules[rule] && matches(file));
    const severity = (override ?? config).rules[rule] ?? finding.severity;
    return severity === 'off' ? [] : [{ ...finding, severity }];
  });
}
