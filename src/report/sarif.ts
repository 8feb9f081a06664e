import { packageVersion } from '../base/package-root.js';
import type { RuleDefinition } from '../rules/definition.js';
import type { Finding } from '../verdicts/model.js';
import type { Report } from '../verdicts/report.js';
import type { PathMapper } from './repository-path.js';

function describeRule({ id, summary, explanation, severity }: RuleDefinition): object {
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: explanation.split('\n\n')[0] },
    help: { text: explanation, markdown: explanation },
    defaultConfiguration: { level: severity },
  };
}

function describeResult(finding: Finding, pathOf: PathMapper): object {
  const { rule, severity, message, file, line, column, endLine, endColumn, definedAt, server } = finding;
  const locate = (path: string, region: object): object => ({
    artifactLocation: { uri: pathOf(path).split('/').map(encodeURIComponent).join('/') },
    region,
  });
  return {
    ruleId: rule,
    level: severity,
    // In SARIF's plain text, brackets start a link.
    message: { text: message.replace(/\[([^\]]*)\](?=\()/g, '\\[$1\\]') },
    locations: [{ physicalLocation: locate(file, { startLine: line, startColumn: column, endLine, endColumn }) }],
    ...(server && { properties: { server } }),
    ...(definedAt && {
      relatedLocations: [
        {
          id: 1,
          message: { text: 'Defined here.' },
          physicalLocation: locate(definedAt.file, { startLine: definedAt.line }),
        },
      ],
    }),
  };
}

export function formatSarif({ findings }: Report, rules: readonly RuleDefinition[], pathOf: PathMapper): string {
  const run = {
    tool: { driver: { name: 'packdocs', version: packageVersion(), rules: rules.map(describeRule) } },
    columnKind: 'utf16CodeUnits',
    results: findings.map((finding) => describeResult(finding, pathOf)),
  };
  return JSON.stringify(
    { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] },
    null,
    2,
  );
}
