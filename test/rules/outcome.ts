import { check } from '../../src/check/check.js';
import { EXAMPLE_CATALOG } from '../../src/rules/example-catalog.js';
import { writeFiles } from '../support/project.js';

/** Checks a project, and gives the outcome of some rules alone. A finding is `file:line:column severity token`. */
export async function outcomeOf(rules, root, { files, ...config } = {}) {
  writeFiles(root, { 'catalog.json': EXAMPLE_CATALOG });
  const report = await check({ root, files, config: { snapshot: 'catalog.json', ...config } });
  const findings = report.findings.filter(({ rule }) => rules.includes(rule));
  return {
    findings: findings.map(
      ({ file, line, column, severity, token }) => `${file}:${line}:${column} ${severity} ${token}`,
    ),
    messages: findings.map(({ message }) => message),
    unchecked: report.unchecked.filter(({ rule }) => rules.includes(rule)).map(({ reason }) => reason),
    verified: rules.reduce((sum, rule) => sum + (report.byRule[rule]?.verified ?? 0), 0),
  };
}
