import { describe, expect, test } from 'vitest';
import { check } from '../../src/index.js';
import { brief, createPottery, findingsIn, lines } from '../support/pottery.js';

const pottery = (files) => createPottery(files, { docs: ['**/*.{md,mdx,rst,adoc}'] });

describe('a .md file in a Docusaurus project', () => {
  const PAGE = lines(
    '<TabItem value="a">',
    '',
    '    It ships 8 packs.',
    '',
    '</TabItem>',
    '',
    '{/* It ships 9 packs. */}',
  );
  const [AS_MDX, AS_MARKDOWN] = ['8', '9'];

  test.each([
    ['is MDX', 'docusaurus.config.js', '', 'docs/a.md', '', AS_MDX],
    [
      'is MDX where the config points',
      'site/docusaurus.config.ts',
      "docs: { path: '../manual' }",
      'manual/a.md',
      '',
      AS_MDX,
    ],
    ['is Markdown outside the site', 'docusaurus.config.js', '', 'a.md', '', AS_MARKDOWN],
    [
      'is Markdown where the config says so',
      'docusaurus.config.js',
      "markdown: { format: 'detect' }",
      'docs/a.md',
      '',
      AS_MARKDOWN,
    ],
    [
      'is Markdown where its front matter says so',
      'docusaurus.config.js',
      '',
      'docs/a.md',
      '---\nmdx: { format: md }\n---\n',
      AS_MARKDOWN,
    ],
    ['is Markdown where it is not valid MDX', 'docusaurus.config.js', '', 'docs/a.md', 'Give {a b}.\n\n', AS_MARKDOWN],
  ])('%s', async (_, config, settings, file, opening, count) => {
    const root = pottery({ [config]: `export default { ${settings} };`, [file]: opening + PAGE });
    expect((await check({ root })).findings.map(({ token }) => token)).toEqual([count]);
  });
});

describe('a partial', () => {
  const TABLE = lines(
    '| Input | Type |',
    '|-|-|',
    '| `minutes` | integer |',
    '| `haste` | integer |',
    '',
    '[Gone](./gone.md)',
  );
  const FOUND = ['docs/parts/_in.md:4 unknown-input haste', 'docs/parts/_in.md:6 missing-path ./gone.md'];

  test.each([
    ['docs/a.mdx', lines("import Inputs from './parts/_in.md';", '', '## `kiln.cool`', '', '<Inputs />')],
    [
      'docs/a.mdx',
      lines("import Inputs from '@site/docs/parts/_in.md';", '', '## `kiln.cool`', '', '<Inputs />', '', '<Inputs />'),
    ],
    ['docs/a.md', lines('## `kiln.cool`', '', '--8<-- "docs/parts/_in.md"')],
    ['docs/a.rst', lines('``kiln.cool``', '=============', '', '.. include:: parts/_in.md')],
  ])('stands under the heading that includes it, and is reported once: %s', async (file, text) => {
    expect(await findingsIn(pottery({ [file]: text, 'docs/parts/_in.md': TABLE }))).toEqual(FOUND);
  });

  test('that is a changelog stays history', async () => {
    expect(await findingsIn(pottery({ 'a.md': '--8<-- "CHANGELOG.md"', 'CHANGELOG.md': 'It ships 9 packs.' }))).toEqual(
      [],
    );
  });

  test('that is absent, outside the project or includes itself is unchecked, and the page is still read', async () => {
    const page = lines('--8<-- "gone.md"', '--8<-- "../up.md"', '--8<-- "a.md"', 'It ships 9 packs.');
    const { findings, unchecked } = await check({ root: pottery({ 'a.md': page }) });
    expect(findings.map(brief)).toEqual(['a.md:4 stale-count 9']);
    expect(unchecked.map(({ token }) => token)).toEqual(['gone.md', '../up.md', 'a.md']);
  });

  test('cannot multiply without end', async () => {
    const files = Array.from({ length: 12 }, (_, at) => [
      `p${at}.md`,
      at < 11 ? `--8<-- "p${at + 1}.md"\n`.repeat(9) : '',
    ]);
    const { unchecked } = await check({ root: pottery(Object.fromEntries(files)) });
    expect(unchecked[0].reason).toContain('past the limit of 100 includes');
  });
});

describe('nothing is passed over in silence', () => {
  test.each([
    ['to the end', lines('Text.', '', '<!-- shorten', '', 'It ships 9 packs.'), ['a.md:3 unreadable-file <!--']],
    [
      'to the next comment',
      lines('<!-- shorten', '', 'It ships 9 packs.', '', '<!-- end -->'),
      ['a.md:1 unreadable-file <!--'],
    ],
    ['but for one that hides nothing', lines('Text.', '', '<!-- the end'), []],
    ['but for one in code', lines('`<!--`', '', '```html', '<!-- a', '```', '', 'Text.'), []],
  ])('a comment that is never closed: %s', async (_, text, expected) => {
    expect(await findingsIn(pottery({ 'a.md': text }))).toEqual(expected);
  });

  test.each([
    ['a.adoc', '= Kiln\n\nIt ships 9 packs.', 'partly checked: AsciiDoc'],
    ['a.rst', '.. kiln-table::\n\nIt ships 9 packs.', 'this directive'],
    ['a.md', Buffer.from('Café.\n\nIt ships 9 packs.', 'latin1'), 'not UTF-8'],
  ])('%s is checked as far as it can be, and the rest is unchecked', async (file, content, reason) => {
    const { findings, unchecked } = await check({ root: pottery({ [file]: content }) });
    expect(findings.map(brief)).toEqual([`${file}:3 stale-count 9`]);
    expect(unchecked).toMatchObject([{ file, line: 1, reason: expect.stringContaining(reason) }]);
  });
});
