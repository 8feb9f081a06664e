import { describe, expect, test } from 'vitest';
import { TextFile } from '../../src/base/text-file.js';
import { loadRemark, loadSatteri } from '../../src/claims/document/markdown.js';
import { headingsOf, passagesOf } from '../../src/claims/document/model.js';
import { readDocument } from '../../src/claims/document/read.js';

const [satteri, remark] = await Promise.all([loadSatteri(), loadRemark()]);
const read = (text, file = 'page.md', parser = satteri) => readDocument(new TextFile(file, text), parser);

const PAGE = `---
title: Kiln
---

# Kiln 😀 \`kiln.fire\`

It **fires** ~~wet~~ clay &amp; glaze\\_pots,
窑 [slowly](https://example.test/a).

> Mind the
> \`\` heat \`\`.

1. **load** the shelf
   - \`trays\` (array)

   \`\`\`json title="call"
   { "heat":
     900 }
   \`\`\`

| Field | Type |
| ----- | ---- |
| \`mode\` | \`wet\\|dry\` |

<details>
<summary>More</summary>

<table><tr><th>Name</th></tr><tr><td><code>minutes</code></td></tr></table>

</details>

Done.
`;

/** Each block with its text, and each word with its place. */
function outline({ blocks }) {
  return blocks.map((block) => ({
    type: block.type,
    under: headingsOf(block).map(({ passage }) => passage.text),
    texts: passagesOf(block).map(({ text }) => text),
    marks: passagesOf(block).flatMap(({ marks }) => marks),
    words: passagesOf(block).flatMap((passage) =>
      Array.from(passage.text.matchAll(/[a-z\d]+/gi), ({ 0: word, index }) =>
        passage.token(index, index + word.length),
      ),
    ),
  }));
}

describe.each([
  ['page.md', PAGE],
  ['page.mdx', PAGE],
  ['crlf.md', PAGE.replaceAll('\n', '\r\n')],
])('%s', (file, text) => {
  test('satteri and remark give the same document', () => {
    expect(outline(read(text, file, satteri))).toEqual(outline(read(text, file, remark)));
  });

  test('each word knows its place in the file', () => {
    const { source, blocks } = read(text, file);
    const words = outline({ blocks }).flatMap((block) => block.words);
    const written = words.map(({ span }) => source.lineText(span.line).slice(span.column - 1, span.endColumn - 1));
    expect(written).toEqual(words.map((word) => word.text));
    expect(written).toContain('minutes');
  });
});

test('Markdown and HTML become the same kinds of block', () => {
  const title = 'Kiln 😀 `kiln.fire`';
  expect(outline(read(PAGE)).map(({ type, under, texts }) => [type, under, texts])).toEqual([
    ['heading', [], [title]],
    ['paragraph', [title], ['It fires wet clay & glaze_pots,\n窑 slowly.']],
    ['paragraph', [title], ['Mind the\n`heat`.']],
    ['list', [title], []],
    ['item', [title], ['load the shelf']],
    ['list', [title], []],
    ['item', [title], ['`trays` (array)']],
    ['code', [title], ['{ "heat":\n  900 }']],
    ['table', [title], ['Field', 'Type', '`mode`', '`wet|dry`']],
    ['heading', [title], ['More']],
    ['table', ['More', title], ['Name', '`minutes`']],
    ['paragraph', [title], ['Done.']],
  ]);
});

test('MDX may hold what Docusaurus adds to it, and a long script', () => {
  const text = `## Kiln {#kiln}\n\n<!-- { -->\n\n<Chart data={[${'1, '.repeat(1000)}]} />\n\nDone.`;
  expect(outline(read(text, 'page.mdx')).flatMap(({ texts }) => texts)).toEqual(['Kiln', 'Done.']);
});

test('front matter in JavaScript is never run', () => {
  const { frontMatter } = read('---js\n{ title: (globalThis.frontMatterRan = true) }\n---\n');
  expect([frontMatter.data, globalThis.frontMatterRan]).toEqual([{}, undefined]);
});

test.each([
  ['satteri', satteri],
  ['remark', remark],
])('%s names the line of broken MDX', (_, parser) => {
  expect(() => read('# Kiln\n\nSet {heat minutes} here.\n', 'page.mdx', parser)).toThrow(
    /^page.mdx:3: The MDX is not valid/,
  );
});
