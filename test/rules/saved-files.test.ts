import { describe, expect, test } from 'vitest';
import { check } from '../../src/check/check.js';
import { EXAMPLE_CATALOG } from '../../src/rules/example-catalog.js';
import { createProject } from '../support/project.js';

async function findingsOf(files) {
  const root = createProject({ 'catalog.json': EXAMPLE_CATALOG, ...files });
  const config = { snapshot: 'catalog.json', docs: '*.{md,mdx}', reference: 'generated' };
  return (await check({ root, config })).findings;
}

const PAGE = `---
description: All 4 packs
---

## \`kiln.fire\`

It comes after \`clay.stir\`.

| Field | Type | Required |
| --- | --- | --- |
| \`heat\` | string | yes |
| \`minutes\` | integer | no |
| \`mode\` | string | no |
| \`fan\` | boolean | no |

- Call it:

  \`\`\`json
  { "name": "kiln.fire",
    "arguments": { "heat": 1, "mode": "raku" } }
  \`\`\`
`;

const FINDINGS = [
  'stale-count 4',
  'unknown-name clay.stir',
  'wrong-type string',
  'unknown-input fan',
  'wrong-value raku',
];

const asHtml = (row) =>
  `<tr>${row
    .split('|')
    .slice(1, -1)
    .map((cell) => `<td>${cell.trim().replace(/`(.*)`/, '<code>$1</code>')}</td>`)
    .join('')}</tr>`;
const HTML = PAGE.replace(/^\| ---.*\n/m, '')
  .replace(/^\|.*/gm, asHtml)
  .replace(/<tr>[^]*<\/tr>/, '<table>\n$&\n</table>');

describe('files as people save them', () => {
  test.each([
    ['as it is', PAGE],
    ['MDX', PAGE, 'page.mdx'],
    ['CRLF', PAGE.replaceAll('\n', '\r\n')],
    ['CR', PAGE.replaceAll('\n', '\r')],
    ['a byte-order mark', PAGE, 'page.md', (text) => `\uFEFF${text}`],
    ['UTF-16', PAGE, 'page.md', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['tabs', PAGE.replace(/^ {2}/gm, '\t').replaceAll(' | ', '\t|\t')],
    ['non-breaking spaces', PAGE.replace('4 packs', '4\u00a0packs').replaceAll('| string |', '|\u00a0string\u00a0|')],
    ['curly quotes', PAGE.replace(/"(\w[\w.]*)"/g, '“$1”')],
    ['upper-case headers', PAGE.replace('Field | Type | Required', 'FIELD | TYPE | REQUIRED')],
    ['reordered columns', PAGE.replace(/^\|(.*?)\|(.*?)\|(.*?)\|$/gm, '|$3|$2|$1|')],
    ['an HTML table', HTML],
    ['a JSX table', HTML, 'page.mdx'],
    ['emoji and CJK', PAGE.replace('It comes', '窑 🔥👩‍🔬 comes').replace('## ', '## 🔥 ').replace('All', '🏺 All')],
  ])('%s', async (_, text, file = 'page.md', save = (same) => same) => {
    const findings = await findingsOf({ [file]: save(text) });
    const lines = text.split(/\r\n?|\n/);
    const written = findings.map(
      ({ rule, line, column, endColumn }) => `${rule} ${lines[line - 1].slice(column - 1, endColumn - 1)}`,
    );
    expect(written).toEqual(FINDINGS);
  });
});

const aliasBomb = Array.from(
  { length: 9 },
  (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`,
).join('\n');

describe('a file that cannot be read is one finding, and stops no other', () => {
  test.each([
    ['5 MB', 'bad.md', 'word '.repeat(1024 * 1024), /over the limit of 2 MiB/],
    ['10,000 nested brackets', 'bad.md', '['.repeat(10_000), /nests deeper than the limit of 100/],
    ['10,000 nested braces in MDX', 'bad.mdx', '{'.repeat(10_000) + '}'.repeat(10_000), /nests deeper/],

    ['10,000 nested objects in a code block', 'bad.md', `~~~json\n${'{"a":'.repeat(10_000)}\n~~~`, /nests deeper/],
    ['10,000 nested quotes', 'bad.md', `${'> '.repeat(10_000)}a`, /nests deeper/],
    [
      'a list nested 1,000 deep',
      'bad.md',
      Array.from({ length: 1000 }, (_, depth) => `${'  '.repeat(depth)}- a`).join('\n'),
      /nests deeper/,
    ],
    ['an alias bomb', 'bad.md', `---\na0: &a0 x\n${aliasBomb}\n---\n`, /aliases expand past the limit/],
    ['binary', 'bad.md', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 1]), /binary/],
    ['broken front matter', 'bad.md', '---\ntitle: [a\n---\nIt ships 9 packs.', /YAML is not valid/],
    ['broken MDX', 'bad.mdx', 'It ships 9 packs.\n\n<Tabs>\n', /MDX is not valid/],
  ])('%s', async (_, file, content, reason) => {
    expect(await findingsOf({ [file]: content, 'good.md': 'It ships 4 packs.' })).toMatchObject([
      { rule: 'unreadable-file', file, message: expect.stringMatching(reason) },
      { rule: 'stale-count', file: 'good.md' },
    ]);
  });
});

describe('a large file within the limits is read to its end', () => {
  const last = '\n\nIt ships 4 packs.\n';
  test.each([
    ['a table of 50,000 rows', `| Pack | Does |\n|-|-|\n${'| `kiln.fire` | fires |\n'.repeat(50_000)}`],
    ['one paragraph of 4,000 names', '`kiln.fire` → `clay.mix` (wet), '.repeat(2000)],
    ['10,000 nested objects, far apart', `~~~json\n${'{"a":\n\n'.repeat(10_000)}\n~~~`],
    ['10,000 brackets in an MDX expression', `{${'( '.repeat(10_000)}1${')'.repeat(10_000)}}`, 'big.mdx'],
    ['10,000 nested functions in an MDX export', `export const a = ${'a => '.repeat(10_000)}1`, 'big.mdx'],
    ['10,000 nested JSX elements', '<a>\n'.repeat(10_000) + '</a>\n'.repeat(10_000), 'big.mdx'],
    ['10,000 lists that are never closed', '<ul><li>a'.repeat(10_000)],
    ['an alias bomb in a code block', `\`\`\`yaml\npack: kiln.cool\na0: &a0 x\n${aliasBomb}\n\`\`\``],
  ])('%s', async (_, text, file = 'big.md') => {
    expect((await findingsOf({ [file]: text + last })).map(({ rule }) => rule)).toEqual(['stale-count']);
  });
});
