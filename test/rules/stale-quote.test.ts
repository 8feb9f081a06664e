import { execFileSync } from 'node:child_process';
import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll, createProject, writeFiles } from '../support/project.js';
import { outcomeOf } from './outcome.js';

const kiln = (limit) => `package kiln

// Fire heats the *whole* load.
func Fire(heat int, done *bool) error {
	if heat > ${limit} {
		return errors.New("too hot")
	}
	return nil
}
`;
const quote = (text, attribution) => `${text.replace(/^/gm, '> ')}\n>\n> --- ${attribution}\n\n`;
const HOLDS = { findings: [], messages: [], unchecked: [], verified: 1 };

function checkReport(root, report, config) {
  writeFiles(root, { 'docs/report.md': report });
  return outcomeOf(['stale-quote', 'missing-path'], root, config);
}

test('a report with pinned, moved and edited quotes', async () => {
  const root = createProject({ 'packs/kiln.go': kiln(1200), 'packs/glaze.go': 'const Coats = 2\n' });
  const old = commitAll(root);
  writeFiles(root, { 'packs/kiln.go': `// Moved down.\n\n${kiln(1300)}` });
  renameSync(join(root, 'packs/glaze.go'), join(root, 'packs/dip.go'));
  commitAll(root);
  const edited = 'func Fire(heat int, done *bool) error {\n  if heat > 1200 {';
  const report = [
    quote(edited, `\`packs/kiln.go\` @ \`${old.slice(0, 7)}\``),
    quote('const Coats = 2', `\`packs/glaze.go\` @ \`${old}\``),
    quote('return nil', '`packs/kiln.go:8`'),
    quote(edited, '`packs/kiln.go`'),
    quote('const Coats = 2', '`packs/glaze.go`'),
    quote('if heat > 1300 {', `\`packs/kiln.go\` @ \`${old}\``),
    quote('const Coats = 2', `\`packs/dip.go\` @ \`${old}\``),
    quote('return nil', '`packs/kiln.go` @ `0123abc`'),
  ];
  expect(await checkReport(root, report.join(''))).toEqual({
    verified: 3,
    unchecked: ['The commit 0123abc is not at hand.'],
    findings: [
      'docs/report.md:15:5 error if heat > 1200 {',
      'docs/report.md:21:8 error packs/glaze.go',
      'docs/report.md:23:3 error if heat > 1300 {',
      'docs/report.md:29:8 error packs/dip.go',
    ],
    messages: [
      'packs/kiln.go does not hold this quote. The closest passage is at line 6: func Fire(heat int, done *bool) error { if heat > 1300 {',
      'The quoted file packs/glaze.go does not exist.',
      `packs/kiln.go at ${old} does not hold this quote. The closest passage is at line 5: if heat > 1200 {`,
      `The quoted file packs/dip.go at ${old} does not exist.`,
    ],
  });
});

describe('the written forms', () => {
  const root = createProject({ 'packs/kiln.go': kiln(1300) });
  const FORMS = {
    'no blank line before the attribution': '> if heat > 1300 {\n> --- `packs/kiln.go`\n',
    'text that is wrapped anew': quote('if heat >\n1300 { return', '`packs/kiln.go`'),
    'Markdown characters as they are': quote('// Fire heats the *whole* load. … 1300', '`packs/kiln.go`'),
    'escaped Markdown': quote('done \\*bool) error { if heat &gt; 1300', '`packs/kiln.go`'),
    'inline code': quote('`if heat > 1300 {`', '`packs/kiln.go`'),
    'a fence in the quote': quote('```go\nif heat > 1300 {\n```', '`packs/kiln.go`'),
    gaps: quote('package kiln\n…\nif heat > 1300 { […] }\n// ...\nreturn nil', '`packs/kiln.go`'),
    'curly quotes and a dash': '> 1300 { return errors.New(“too hot”)\n>\n> — `packs/kiln.go`\n',
    'CRLF and a byte-order mark': `\uFEFF${quote('if heat >\u00a01300 {\nreturn', '`packs/kiln.go`')}`.replaceAll(
      '\n',
      '\r\n',
    ),
    'a quote in a list': '- > if heat > 1300 {\n  > return\n  > --- `packs/kiln.go`\n',
    'a quote in a quote': '> As the code has it:\n>\n> > if heat > 1300 {\n> > --- `packs/kiln.go`\n',
    'a fence': '```go title="Kiln" source="packs/kiln.go"\nif heat > 1300 {\n  …\n}\n```\n',
    'a fence with no language': '``` source="packs/kiln.go"\nif heat > 1300 {\n```\n',
    'a fence with CRLF': '```go source="packs/kiln.go"\r\nif heat > 1300 {\r\n\r\n  return\r\n```\r\n',
    'a region, from the page': '```go source="../packs/kiln.go#fire"\nif heat > 1300 {\n```\n',
  };

  test.for(Object.entries(FORMS))('%s', async ([, report]) => {
    expect(await checkReport(root, report)).toEqual(HOLDS);
    expect((await checkReport(root, report.replace('1300', '1200'))).findings).toHaveLength(1);
  });

  test.for([
    ['pieces out of order', quote('return nil\n…\npackage kiln', '`packs/kiln.go`')],
    ['an ellipsis that is not on its own', quote('package…nil', '`packs/kiln.go`')],
    ['a changed operator', quote('done bool) error', '`packs/kiln.go`')],
  ])('%s do not hold', async ([, report]) => {
    expect((await checkReport(root, report)).findings).toHaveLength(1);
  });

  test('a quote of nothing is unchecked', async () => {
    const outcome = await checkReport(root, quote('…', '`packs/kiln.go`'));
    expect(outcome).toMatchObject({ verified: 0, unchecked: ['The quote holds no text.'] });
  });

  test('other quotes make no claim', async () => {
    const report = `${quote('Slow is smooth.', 'a potter')}${quote('Hot.', '[a post](https://clay.example/a)')}> Done.\n> — \`kiln.fire\`\n`;
    expect(await checkReport(root, report)).toEqual({ ...HOLDS, verified: 0 });
  });
});

describe('GitHub addresses', () => {
  const address = (ref, path = 'kiln.go') => `[the kiln](https://github.com/Studio/kiln/blob/${ref}/${path}#L5-L7)`;

  test('are read from the clone in `repos`, and are unchecked without one', async () => {
    const clone = createProject({ 'kiln.go': kiln(1200) });
    const old = commitAll(clone);
    writeFiles(clone, { 'kiln.go': kiln(1300) });
    const root = createProject();
    const report = quote('heat > 1200', address(old)) + quote('heat > 1200', address('main'));
    const withClone = await checkReport(root, report, { repos: { 'studio/kiln': clone } });
    expect(withClone).toMatchObject({ verified: 1, findings: ['docs/report.md:5:3 error heat > 1200'] });
    for (const repos of [{}, { 'studio/kiln': '../nowhere' }]) {
      const outcome = await checkReport(root, report, { repos });
      expect([outcome.verified, outcome.findings.length, outcome.unchecked.length]).toEqual([0, 0, 2]);
    }
  });

  test("are read from the project's own repository", async () => {
    const root = createProject({ 'kiln.go': kiln(1200) });
    const commit = commitAll(root);
    execFileSync('git', ['-C', root, 'remote', 'add', 'origin', 'git@github.com:studio/kiln.git']);
    expect(await checkReport(root, quote('heat > 1200', address(commit)))).toEqual(HOLDS);
  });

  test('may not lead out of the clone', async () => {
    const folder = createProject({ 'secret.txt': 'the key', 'clone/kiln.go': '', 'site/README.md': '' });
    const report = quote('the key', address('main', '%2E%2E/secret.txt'));
    const { messages } = await checkReport(join(folder, 'site'), report, { repos: { 'studio/kiln': '../clone' } });
    expect(messages).toEqual([expect.stringContaining('is not inside its repository')]);
  });
});

test('a path may not leave its repository, by any way', async () => {
  const folder = createProject({ 'secret.txt': 'the key is 42', 'project/kiln.go': kiln(1300) });
  const root = join(folder, 'project');
  symlinkSync('../secret.txt', join(root, 'out.txt'));
  symlinkSync('..', join(root, 'up'));
  symlinkSync('kiln.go', join(root, 'in.go'));
  const commit = commitAll(root);
  const ways = ['../secret.txt', join(folder, 'secret.txt'), 'out.txt', 'up/secret.txt', '.git/config'];
  const attributions = [...ways.map((path) => `\`${path}\``), `\`out.txt\` @ \`${commit}\``];
  const inside = quote('return nil', '`in.go`') + quote('return nil', `\`in.go\` @ \`${commit}\``);
  const outcome = await checkReport(root, attributions.map((way) => quote('the key is 42', way)).join('') + inside);
  expect(outcome.messages).toEqual(attributions.map(() => expect.stringContaining('is not inside its repository')));
  expect(outcome.verified).toBe(2);
});

test('no passage of an ignored file is shown', async () => {
  const root = createProject({ '.gitignore': '.env\n', '.env': 'KILN_KEY=s3cret\n' });
  commitAll(root);
  const { messages } = await checkReport(root, quote('KILN_KEY=guess', '`.env`'));
  expect(messages).toEqual(['.env does not hold this quote.']);
});
