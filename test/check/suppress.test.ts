import { expect, test } from 'vitest';
import { check } from '../../src/index.js';
import { brief, createPottery, findingsIn, lines } from '../support/pottery.js';

const WHY = 'packdocs-ignore stale-count: the hosted edition';
const claim = (number) => `It ships ${number} packs.`;

test.each([
  ['a line', 'a.md', lines(`${claim(20)} <!-- ${WHY} -->`, claim(21)), 2],
  ['a block', 'a.md', lines(`<!-- ${WHY} -->`, '', claim(19), claim(20), '', claim(21)), 6],
  ['a block, from a comment of two lines', 'a.md', lines(`<!-- ${WHY}`, 'has more -->', claim(20), '', claim(21)), 5],
  [
    'a table row',
    'a.md',
    lines('| Edition | Note |', '|---|---|', `| a | ${claim(20)} <!-- ${WHY} --> |`, `| b | ${claim(21)} |`),
    4,
  ],
  [
    'a whole fence',
    'a.md',
    lines(`<!-- ${WHY} -->`, '```mermaid', 'graph LR', '', `A[${claim(20)}]`, '```', claim(21)),
    7,
  ],
  ['a line in a fence', 'a.md', lines('```mermaid', `%% ${WHY}`, `A[${claim(20)}]`, `B[${claim(21)}]`, '```'), 4],
  ['a block, from a comment that opens a line above', 'a.md', lines('<!--', WHY, '-->', claim(20), '', claim(21)), 6],
  [
    'the block under a stack of comments',
    'a.md',
    lines(
      `<!-- ${WHY} -->`,
      '<!-- packdocs-ignore unknown-name: gone -->',
      '',
      `${claim(20)} Call \`kiln.fyre\`.`,
      '',
      claim(21),
    ),
    6,
  ],
  [
    'a block, with a colon before the rule',
    'a.md',
    lines('<!-- packdocs-ignore: stale-count (hosted) -->', claim(20), '', claim(21)),
    4,
  ],
  ['a block of MDX, with spaces in the braces', 'a.mdx', lines(`{ /* ${WHY} */ }`, claim(20), '', claim(21)), 4],
  ['a block of MDX', 'a.mdx', lines(`{/* ${WHY} */}`, '', claim(20), '', claim(21)), 5],
  ['a block of plain text', 'a.txt', lines(`# ${WHY}`, claim(20), '', claim(21)), 4],
  ['a line of a file saved on Windows', 'a.md', `\uFEFF${claim(20)} <!-- ${WHY} -->\r\n${claim(21)}\r\n`, 2],
])('a comment silences %s and no more', async (_, file, text, line) => {
  expect(await findingsIn(createPottery({ [file]: text }))).toEqual([`${file}:${line} stale-count 21`]);
});

test('a page comment silences its rule on its page, and the summary counts what it silenced', async () => {
  const page = lines(
    claim(20),
    '',
    '<!-- packdocs-ignore-page stale-count: the hosted edition -->',
    '',
    claim(21),
    '',
    'Call `kiln.fyre`.',
  );
  const { findings, summary } = await check({ root: createPottery({ 'a.md': page, 'b.md': claim(22) }) });
  expect(findings.map(brief)).toEqual(['a.md:7 unknown-name kiln.fyre', 'b.md:1 stale-count 22']);
  expect(summary.suppressed).toBe(2);
});

test('of several rules in a comment, the idle one is reported', async () => {
  const root = createPottery({
    'a.md': `${claim(20)} <!-- packdocs-ignore stale-count, wrong-type: the hosted edition -->`,
  });
  expect(await findingsIn(root)).toEqual(['a.md:1 bad-suppression wrong-type']);
});

test('a comment with no reason silences nothing', async () => {
  const root = createPottery({ 'a.md': `${claim(20)} <!-- packdocs-ignore stale-count -->` });
  expect(await findingsIn(root)).toEqual(['a.md:1 stale-count 20', 'a.md:1 bad-suppression stale-count']);
});

test('a comment that is only shown, or whose rule did not run, is left alone', async () => {
  const page = lines(
    `Write \`<!-- ${WHY} -->\`.`,
    '',
    '```md',
    `<!-- ${WHY} -->`,
    '```',
    '',
    '<!-- packdocs-ignore recipe-failed: needs a key -->',
  );
  expect(await findingsIn(createPottery({ 'a.md': page }))).toEqual([]);
});

test('the config sets severities, and the last glob that matches wins', async () => {
  const root = createPottery(
    { 'a.md': claim(20), 'old/b.md': claim(20), 'old/kept/c.md': claim(20) },
    {
      rules: { 'stale-count': 'warning' },
      overrides: [
        { files: 'old/**', rules: { 'stale-count': 'off' } },
        { files: 'old/kept', rules: { 'stale-count': 'error' } },
        { files: '**', rules: { 'wrong-type': 'off' } },
      ],
    },
  );
  const { findings } = await check({ root });
  expect(findings.map(({ file, severity }) => [file, severity])).toEqual([
    ['a.md', 'warning'],
    ['old/kept/c.md', 'error'],
  ]);
});
