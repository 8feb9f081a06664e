import fc from 'fast-check';
import { format } from 'prettier';
import { remark } from 'remark';
import gfm from 'remark-gfm';
import mdx from 'remark-mdx';
import { expect, test } from 'vitest';
import { withoutLayout, writeMarkdown } from '../../src/generate/markdown.js';
import { code, heading, paragraph, prose, proseBlocks, table, text } from '../../src/generate/nodes.js';

const PIECES = [
  ...'`*_|\\<>[](){}#&~$!:-+=%"\'.',
  ...[
    ' ',
    ' ',
    '\n',
    'a',
    'kiln_fire',
    '1.',
    '2)',
    '窑',
    ' 🏺 ',
    'é',
    '&amp;',
    '{{',
    '}}',
    '<b>',
    '-->',
    'import x',
    '---',
  ],
  ...['<!-- /packdocs -->', '{/* /packdocs */}', ' https://a.test/b_c ', '`a b`', '![a](b)', '**a**'],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(''));
const nameOf = (value) => `a${value.replaceAll('://', '')}`;
const page = (value) =>
  writeMarkdown([
    heading(2, ...prose(`A ${value}`)),
    table(['Name', 'About'], [[[code(nameOf(value))], prose(value)]]),
    ...proseBlocks(value),
  ]);

const typesIn = (node) => [node.type, ...(node.children ?? []).flatMap(typesIn)];
const isCodeTag = ({ type, value }) => type === 'html' && /^<\/?code>$/.test(value);
const textOf = (node) => (isCodeTag(node) ? '' : (node.value ?? node.children.map(textOf).join('')));
const PLAIN = [
  'root',
  'heading',
  'paragraph',
  'table',
  'tableRow',
  'tableCell',
  'list',
  'listItem',
  'text',
  'inlineCode',
];

test.for([
  ['Markdown', remark().use(gfm), ['html']],
  ['MDX', remark().use(gfm).use(mdx), ['mdxJsxTextElement', 'mdxJsxFlowElement']],
])("a registry's text stays text in %s", ([, parser, codeTags]) => {
  const property = fc.property(hostile, (value) => {
    const written = page(value);
    const tree = parser.parse(written);
    expect(typesIn(tree).filter((type) => ![...PLAIN, ...codeTags].includes(type))).toEqual([]);
    expect(written).not.toContain('{{');
    const [name, about, more] = tree.children[1].children[1].children.map(textOf);
    expect([name, about, more]).toEqual([
      nameOf(value).replaceAll('\n', ' '),
      prose(value).map(textOf).join('').trim(),
      undefined,
    ]);
  });
  fc.assert(property, { seed: 17, numRuns: 300 });
});

test.for(['markdown', 'mdx'])('Prettier leaves the output alone as %s', async (parser) => {
  const property = fc.asyncProperty(hostile, async (value) => {
    const written = `${page(value)}\n`;
    expect(await format(written, { parser })).toBe(written);
  });
  await fc.assert(property, { seed: 17, numRuns: 300 });
});

test("a formatter's own padding and wrapping are no difference, but a word is", async () => {
  const long = 'fires the kiln '.repeat(12).trim();
  const written = writeMarkdown([paragraph(text(long)), table(['About'], [[[text(long)]]])]);
  for (const proseWrap of ['always', 'never']) {
    const formatted = await format(written, { parser: 'markdown', proseWrap });
    expect(formatted.trim()).not.toBe(written);
    expect(withoutLayout(formatted)).toBe(withoutLayout(written));
  }
  expect(withoutLayout(written.replace('fires', 'cools'))).not.toBe(withoutLayout(written));
});
