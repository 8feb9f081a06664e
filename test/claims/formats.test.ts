import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FileError } from '../../src/base/errors.js';
import { TextFile } from '../../src/base/text-file.js';
import { loadRemark, loadSatteri } from '../../src/claims/document/markdown.js';
import { headingsOf, passagesOf } from '../../src/claims/document/model.js';
import { readDocument } from '../../src/claims/document/read.js';
import { lines } from '../support/pottery.js';
import { PAGES } from './sample-pages.js';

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
  const { blocks } = read(
    lines('A', '~~', '', 'B', '==', '', 'C', '--', '', 'D', '==', '', '----', '', 'Text.'),
    'a.rst',
  );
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
