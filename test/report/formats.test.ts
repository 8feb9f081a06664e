import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { formatAnnotations } from '../../src/report/github.js';
import { formatCodeQuality } from '../../src/report/gitlab.js';
import { formatJobSummary } from '../../src/report/job-summary.js';
import { formatText } from '../../src/report/text.js';
import { createPottery, lines } from '../support/pottery.js';
import { commitAll, createProject, packdocs } from '../support/project.js';

const finding = (parts) => ({
  rule: 'unknown-input',
  severity: 'error',
  ...{ file: 'a.md', line: 1, column: 4, endLine: 1, endColumn: 8 },
  ...{ subject: 'kiln.fire', token: 'temp', message: 'kiln.fire has no input "temp".' },
  ...parts,
});

function report(findings, rest = {}) {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const summary = { verified: 7, drifted: findings.length, unchecked: 0, errors, warnings: findings.length - errors };
  return { version: 1, findings, summary, byRule: {}, unchecked: [], staleBaseline: [], ...rest };
}

const count = (file, token) =>
  finding({
    rule: 'stale-count',
    file,
    token,
    subject: 'packs',
    truth: '5',
    message: `Not ${token}.`,
    column: 1,
    endColumn: 3,
  });
const samePath = (file) => file;

describe('text', () => {
  const render = (files, ...parts) =>
    formatText(report(...parts), { root: createProject(files), color: false, verbose: true });

  test('shows the line, marks the token and names the source', () => {
    expect(render({ 'a.md': '| `temp` | number |\r\n' }, [finding({ definedAt: { file: 'kiln.go', line: 12 } })])).toBe(
      lines(
        'a.md:1:4  error  unknown-input',
        '  kiln.fire has no input "temp".',
        '  1 │ | `temp` | number |',
        '    │    ────',
        '  defined at kiln.go:12',
        '',
        '1 error, 0 warnings. Claims: 7 verified, 1 drifted, 0 unchecked.',
      ).trimEnd(),
    );
  });

  test('keeps the mark under its token after wide characters and on a long line', () => {
    expect(render({ 'a.md': '窑🏺temp' }, [finding()])).toContain('1 │ 窑🏺temp\n    │     ────\n');
    const long = render({ 'a.md': `${'x'.repeat(500)}temp${'y'.repeat(500)}` }, [
      finding({ column: 501, endColumn: 505 }),
    ]);
    expect(long).toContain(`1 │ …${'x'.repeat(48)}temp${'y'.repeat(48)}…\n    │ ${' '.repeat(49)}────\n`);
  });

  test('groups the counts that one change made stale', () => {
    const text = render({ 'a.md': '20 packs', 'b.md': '21 packs' }, [count('a.md', '20'), count('b.md', '21')]);
    expect(text.match(/stale-count/g)).toHaveLength(1);
    expect(text).toContain('  and in 1 more place:\n    b.md:1:1  21 packs\n');
  });

  test('lists unchecked claims with their reasons', () => {
    const unchecked = [{ rule: 'stale-count', file: 'a.md', line: 2, token: '3', reason: 'it counts a subset' }];
    expect(render({}, [], { unchecked })).toContain('a.md:2  stale-count  "3": it counts a subset');
  });

  test('lets no escape sequence through', () => {
    expect(render({ 'a.md': '\u001B[2Jtemp' }, [finding({ message: '\u001B[31mred' })])).not.toContain('\u001B');
  });

  test('has colour when it is forced, and none under NO_COLOR', async () => {
    const root = createPottery({ 'a.md': 'It ships 20 packs.' });
    expect((await packdocs(root, ['check'], { FORCE_COLOR: '1', NO_COLOR: '' })).stdout).toContain('\u001B[31merror');
    expect((await packdocs(root, ['check'], { FORCE_COLOR: '1', NO_COLOR: '1' })).stdout).not.toContain('\u001B');
  });
});

describe('github', () => {
  test('puts errors first, and every cause before any repeat', () => {
    const findings = [
      finding({ file: 'w.md', severity: 'warning' }),
      count('a.md', '20'),
      count('b.md', '21'),
      finding({ file: 'c.md' }),
    ];
    expect(formatAnnotations(report(findings), samePath).match(/\w\.md/g)).toEqual(['c.md', 'a.md', 'b.md', 'w.md']);
  });

  test('escapes what would end a command or a property', () => {
    const [line] = formatAnnotations(
      report([finding({ file: 'a,b:c.md', message: '50%\r\n::error::x' })]),
      samePath,
    ).split('\n');
    expect(line).toBe(
      '::error file=a%2Cb%3Ac.md,line=1,endLine=1,col=4,endColumn=8,title=unknown-input::50%25%0A\\::error::x',
    );
  });

  test('the job summary keeps text as text, and stays under 1 MiB', () => {
    const summary = formatJobSummary(
      report(Array(20_000).fill(finding({ message: `<img> | [a](b) ${'x'.repeat(50)}` }))),
      samePath,
    );
    expect(summary).toContain('| a.md:1 | error | unknown-input | \\<img\\> \\| \\[a\\](b) x');
    expect(summary).toMatch(/\n\d+ more do not fit here/);
    expect(Buffer.byteLength(summary)).toBeLessThan(1024 * 1024);
  });
});

test("GitLab's report gives each finding a fingerprint of its own, which outlives a move", () => {
  const issuesAt = (...at) => JSON.parse(formatCodeQuality(report(at.map((line) => finding({ line }))), samePath));
  const [first, second] = issuesAt(1, 2);
  expect(first).toEqual({
    description: 'kiln.fire has no input "temp".',
    check_name: 'unknown-input',
    fingerprint: issuesAt(9)[0].fingerprint,
    severity: 'major',
    location: { path: 'a.md', lines: { begin: 1 } },
  });
  expect(second.fingerprint).not.toBe(first.fingerprint);
});

describe('from a root below the top of the repository', () => {
  const top = createPottery({
    'app/my docs/a.md': 'It ships 20 packs.',
    'app/packdocs.config.yaml': 'snapshot: ../catalog.json\ndocs: my docs',
  });
  commitAll(top);

  test('annotations and the job summary name paths from the top', async () => {
    const summaryFile = join(top, 'summary');
    const { stdout, code } = await packdocs(join(top, 'app'), ['check', '--format', 'github'], {
      GITHUB_STEP_SUMMARY: summaryFile,
    });
    expect(code).toBe(1);
    expect(stdout).toContain('::error file=app/my docs/a.md,line=1,');
    expect(readFileSync(summaryFile, 'utf8')).toContain('| app/my docs/a.md:1 | error | stale-count |');
  });

  test('SARIF does too, and is valid against the 2.1.0 schema', async () => {
    const log = JSON.parse((await packdocs(join(top, 'app'), ['check', '--format', 'sarif'])).stdout);
    // The schema is of draft 4, which the ajv that comes with it still reads.
    const require = createRequire(createRequire(import.meta.url).resolve('@microsoft/jest-sarif'));
    const ajv = new (require('ajv'))({ schemaId: 'auto' }).addMetaSchema(
      require('ajv/lib/refs/json-schema-draft-04.json'),
    );
    const validate = ajv.compile(require('./schemas/sarif-2.1.0-rtm.5.json'));
    expect([validate(log), validate.errors]).toEqual([true, null]);

    const [{ tool, results }] = log.runs;
    expect(results.find(({ ruleId }) => ruleId === 'stale-count').locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: 'app/my%20docs/a.md' },
      region: { startLine: 1, startColumn: 10, endLine: 1, endColumn: 12 },
    });
    expect(tool.driver.rules.map(({ id }) => id)).toEqual(expect.arrayContaining(results.map(({ ruleId }) => ruleId)));
  });
});
