import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FileError } from '../../src/base/errors.js';
import { TextFile } from '../../src/base/text-file.js';
import { loadRemark, loadSatteri } from '../../src/claims/document/markdown.js';
import { headingsOf, passagesOf } from '../../src/claims/document/model.js';
import { readDocument } from '../../src/claims/document/read.js';
import { lines } from '../support/pottery.js';

const [satteri, remark] = await Promise.all([loadSatteri(), loadRemark()]);
const read = (text, file = 'page.md', parser = satteri) => readDocument(new TextFile(file, text), parser);

const labelsOf = (label) => (label ? `${labelsOf(label.outer)}[${label.kind}] ` : '');
const shown = (block) =>
  block.type === 'table'
    ? block.rows.map((row) => row.map(({ text }) => text.trim()).join(' | ')).join(' / ')
    : block.passage.text.replace(/ +\n/g, '\n').trim();

/** Each block that has text, behind the labels that it stands in. */
const outline = ({ blocks }) =>
  blocks
    .filter((block) => block.type !== 'list' && shown(block) !== '')
    .map((block) => `${labelsOf(block.label)}${block.type}: ${shown(block)}`);

function misplacedWords({ source, blocks }) {
  const words = blocks
    .flatMap(passagesOf)
    .flatMap((passage) =>
      Array.from(passage.text.matchAll(/[a-z\d]+/gi), (word) => passage.token(word.index, word.index + word[0].length)),
    );
  return words.filter(
    ({ text, span }) => source.lineText(span.line).slice(span.column - 1, span.endColumn - 1) !== text,
  );
}

const PAGES = [
  [
    'MkDocs notes and tabs, nested and in a list',
    'page.md',
    lines(
      '!!! danger "Mind `heat`"',
      '    Hot.',
      '',
      '    === "Gas"',
      '',
      '        | A | B |',
      '        |-|-|',
      '        | 1 | 2 |',
      '',
      '???+ tip',
      '',
      '\tSlowly.',
      '',
      '- Load',
      '',
      '    !!! note',
      '',
      '        Evenly.',
      '',
      'Done.',
    ),
    [
      '[danger] paragraph: Mind `heat`',
      '[danger] paragraph: Hot.',
      '[danger] [tab] paragraph: Gas',
      '[danger] [tab] table: A | B / 1 | 2',
      '[tip] paragraph: Slowly.',
      'item: Load',
      '[note] paragraph: Evenly.',
      'paragraph: Done.',
    ],
  ],
  [
    'markers in code and in comments, which are none',
    'page.md',
    lines(
      '1. ```md',
      '   !!! note',
      '   ```',
      '',
      '<!--',
      ':::note[Hidden]',
      '-->',
      '',
      '````md',
      '```',
      ':::tip',
      '````',
      '',
      'Done!!! now',
    ),
    ['code: !!! note', 'code: ```\n:::tip', 'paragraph: Done!!! now'],
  ],
  [
    'the notes of other generators',
    'page.md',
    lines(
      '/// warning | Hot',
      'One.',
      '///',
      '{% hint style="danger" %}',
      'Two.',
      '{% endhint %}',
      '::: tip Slowly',
      'Three.',
      ':::',
      '<Tab title="Gas">',
      '',
      'Four.',
      '',
      '</Tab>',
      '',
      'Done.',
    ),
    [
      '[warning] paragraph: Hot',
      '[warning] paragraph: One.',
      '[danger] paragraph: Two.',
      '[tip] paragraph: Slowly',
      '[tip] paragraph: Three.',
      '[tab] paragraph: Gas',
      '[tab] paragraph: Four.',
      'paragraph: Done.',
    ],
  ],
  [
    'what Docusaurus adds to MDX',
    'page.mdx',
    lines(
      '## Fire {#kiln.fire}',
      '## Oven {/* #öfen */}',
      '::::note[Careful]{.wide #warn}',
      ':::danger',
      'A :term[kiln]{#k .big} is $\\frac{\\pi}{2}$ hot.',
      ':::',
      '::::',
      '```mdx-code-block',
      '<TabItem value="gas">',
      '```',
      'Light{" "}it.',
      '```mdx-code-block',
      '</TabItem>',
      '```',
      '<Warning>Stand back.</Warning>',
    ),
    [
      'heading: Fire',
      'heading: Oven',
      '[note] paragraph: Careful',
      expect.stringMatching(/^\[note\] \[danger\] paragraph: A :term\[kiln\] +is +hot\.$/),
      '[tab] paragraph: gas',
      '[tab] paragraph: Light it.',
      '[warning] paragraph: Stand back.',
    ],
  ],
  [
    'HTML, with its entities, scripts and placeholders',
    'page.md',
    lines(
      '<p title="a > b">&frac12; &hellip; &#x1F525; kiln&lowbar;fire&ensp;now</p>',
      '<script>let a = "<p>No</p>"</script>',
      '',
      'Run restore <name> with <kbd>Enter</kbd>.<br>Wait.',
    ),
    ['paragraph: ½ … 🔥 kiln_fire now', 'paragraph: Run restore <name> with Enter.\nWait.'],
  ],
  [
    'reStructuredText',
    'page.rst',
    lines(
      '====',
      'Kiln',
      '====',
      '',
      '.. a comment',
      '   goes on',
      '',
      'Call :func:`fire` with ``heat``,',
      '**not** `clay <clay.rst>`_::',
      '',
      '    fire(',
      '      900)',
      '',
      '- one',
      '  more',
      '',
      '  #. inner',
      '',
      ':param int heat: How hot.',
      '',
      'mode (string)',
      '    Wet or dry.',
      '',
      '.. warning:: Very',
      '   hot.',
      '',
      '.. code-block:: JSON',
      '   :caption: A call',
      '',
      '   {"heat": 9}',
    ),
    [
      'heading: Kiln',
      'paragraph: Call `fire` with `heat`,\nnot clay:',
      'code: fire(\n  900)',
      'item: one\nmore',
      'item: inner',
      'item: heat: How hot.',
      'item: mode (string)',
      'paragraph: Wet or dry.',
      '[warning] paragraph: Very\nhot.',
      'code: {"heat": 9}',
    ],
  ],
  [
    'the four tables of reStructuredText',
    'page.rst',
    lines(
      '+-------+---------+',
      '| Name  | Type    |',
      '+=======+=========+',
      '| ``a`` | wet|dry |',
      '|       | clay    |',
      '+-------+---------+',
      '',
      '====  ====',
      'Name  Type',
      '====  ====',
      'b     a long',
      '      one',
      '====  ====',
      '',
      '.. list-table:: Title',
      '   :header-rows: 1',
      '',
      '   * - Name',
      '     - Type',
      '   * - c',
      '     -',
      '',
      '.. csv-table::',
      '   :header: "Name", Type',
      '',
      '   d, "wet, dry"',
    ),
    [
      'table: Name | Type / `a` | wet|dry\nclay',
      'table: Name | Type / b | a long\none',
      'table: Name | Type / c | ',
      'table: Name | Type / d | wet, dry',
    ],
  ],
];

describe.each(PAGES)('%s', (_, file, text, expected) => {
  test.each([
    ['satteri', satteri, '\n'],
    ['remark', remark, '\n'],
    ['CRLF', satteri, '\r\n'],
    ['CR', satteri, '\r'],
  ])('%s', (_, parser, ending) => {
    const document = read(text.replaceAll('\n', ending), file, parser);
    expect(outline(document)).toEqual(expected);
    expect([misplacedWords(document), document.gaps]).toEqual([[], []]);
  });
});

test('the level of a reStructuredText heading follows the order of its underlines', () => {
  const { blocks } = read(lines('A', '~~', '', 'B', '==', '', 'C', '--', '', 'D', '==', '', '----', '', 'Text.'), 'a.rst');
  expect(blocks.map(({ depth }) => depth)).toEqual([1, 2, 3, 2, undefined]);
  expect(headingsOf(blocks.at(-1)).map(shown)).toEqual(['D', 'A']);
});

test('a character that only lets a name wrap is no part of it', () => {
  expect(outline(read('kiln_&#8203;fire and gla&shy;ze'))).toEqual(['paragraph: kiln_fire and glaze']);
});

test.each([
  ['a rule that opens a page', '---\nText.\n', undefined],
  ['an empty one', '---\n---\nText.\n', {}],
  ['one at the very end', '---\ncone: 6\n---', { cone: 6 }],
  ['CR', '---\rcone: 6\r---\rText.\r', { cone: 6 }],
  ['spaces after the fences', '--- \ncone: 6\n--- \nText.\n', { cone: 6 }],
  ['TOML', '+++\ncone = 6\n+++\nText.\n', {}],
])('front matter: %s', (_, text, data) => {
  const document = read(text);
  expect(document.frontMatter?.data).toEqual(data);
  expect(outline(document)).toEqual(text.includes('Text') ? ['paragraph: Text.'] : []);
});

test('any mix of lines is read with each word in its place, or refused by name', () => {
  const pieces = PAGES.flatMap(([, , text]) => text.split('\n')).filter((line) => !line.includes('&'));
  const page = fc.array(fc.tuple(fc.constantFrom('', '', '    '), fc.constantFrom(...pieces)), { maxLength: 25 });
  let readable = 0;
  const property = fc.property(page, fc.constantFrom('a.md', 'a.mdx', 'a.rst'), (parts, file) => {
    try {
      expect(misplacedWords(read(parts.map((part) => part.join('')).join('\n'), file))).toEqual([]);
      readable += 1;
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
    }
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
  expect(readable).toBeGreaterThan(1000);
});

test('reStructuredText that nests too deep is refused', () => {
  expect(() => read(`${'- '.repeat(10_000)}a`, 'a.rst')).toThrow('a.rst:1: The text nests deeper than the limit');
});
