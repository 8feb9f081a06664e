import { globMatcher } from '../base/globs.js';
import { groupBy } from '../base/group-by.js';
import type { Config } from '../config/load.js';
import type { Finding } from '../verdicts/model.js';

/** Gives each finding the severity that the config sets for its rule and file, and drops those set to `off`. */
export function applySeverities(findings: readonly Finding[], config: Config): Finding[] {
  return [...groupBy(findings, ({ server }) => server)].flatMap(([server, ofServer]) => {
    const own = config.servers?.find(({ name }) => name === server) ?? config;
    const overrides = own.overrides.map(({ files, rules }) => ({ matches: globMatcher(own.root, files), rules }));
    return ofServer.flatMap((finding) => {
      const { rule, file } = finding;
      const override = overrides.findLast(({ matches, rules }) => rules[rule] && matches(file));
      const severity = (override ?? own).rules[rule] ?? finding.severity;
      return severity === 'off' ? [] : [{ ...finding, severity }];
    });
  });
}
