import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check } from '../../src/check/check.js';
import { diff } from '../../src/check/diff.js';
import { planFixes, writeFixes } from '../../src/check/fix.js';
import { openProject } from '../../src/check/project.js';
import { commitAll, createProject, writeFiles } from '../support/project.js';

const config = { source: 'server.py', docs: '*.md', reference: 'generated' };
const server = (tools) =>
  `mcp = FastMCP("birds")\n${Object.entries(tools)
    .map(([signature, text]) => `@mcp.tool()\ndef ${signature}:\n    """${text}"""\n`)
    .join('')}`;
const KEPT = { 'bird_list_unringed(site: str)': 'Lists the birds with no ring.' };
const BEFORE = { ...KEPT, 'bird_list_ringed(ring_code: str)': 'Lists the ringed birds.', 'count()': 'Counts them.' };
const RENAMED = { ...KEPT, 'ringed_birds(band: str)': 'Lists the ringed birds.', 'count()': 'Counts them.' };

/** A project whose last commit had `BEFORE`. */
function changed(readme, tools = RENAMED, files = {}) {
  const root = createProject({ 'server.py': server(BEFORE), 'README.md': readme, ...files });
  commitAll(root);
  writeFiles(root, { 'server.py': server(tools) });
  return root;
}

const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error').map(({ token }) => token);

async function fixed(root, since) {
  const project = await openProject({ root, config, since });
  await writeFixes(project, await planFixes(project));
  return readFileSync(join(root, 'README.md'), 'utf8');
}

describe('a former name', () => {
  test.each([
    ['prose', 'Then bird_list_ringed could help.'],
    ['front matter', '---\nkeywords: [bird_list_ringed]\n---\n'],
    ['link text', '[bird_list_ringed](https://birds.example)'],
    ['a fence', '```go\nnames := []string{"bird_list_ringed"}\n```'],
    ['emphasis', 'Then _bird_list_ringed_ helps.'],
    ['a plan', '# Plan: rings\n\nThe `bird_list_ringed` table.'],
  ])('is an error in %s', async (_, readme) => {
    expect(errorsOf(await check({ root: changed(readme), config, since: 'HEAD' }))).toEqual(['bird_list_ringed']);
  });

  test.each([
    '`bird_list_ringed` was removed.',
    '`bird_list_ringed` → `ringed_birds`',
    '## Changelog\n\n- Added `bird_list_ringed`.',
  ])('is unchecked in %j', async (readme) => {
    const result = await check({ root: changed(readme), config, since: 'HEAD' });
    expect([result.findings, result.unchecked.map(({ token }) => token)]).toEqual([[], ['bird_list_ringed']]);
  });

  test('is not in a history page, a longer word or a path', async () => {
    const readme = 'See old_bird_list_ringed, bird_list_ringed2 and notes/bird_list_ringed.';
    const root = changed(readme, RENAMED, { 'CHANGELOG.md': 'Added `bird_list_ringed`.' });
    expect((await check({ root, config, since: 'HEAD' })).findings).toEqual([]);
  });

  test('of one word counts only in backticks', async () => {
    const { findings } = await check({ root: changed('We count birds.\n\nTry `count`.', KEPT), config, since: 'HEAD' });
    expect(findings).toMatchObject([{ line: 3, message: 'There is no tool "count" any more.' }]);
  });
});

const PAGE = [
  '## `bird_list_ringed`',
  '- `ring_code` (string)',
  'Agents see mcp__birds__bird_list_ringed. Leave ring\\_code empty for all.',
  '## `bird_list_unringed`',
  '> I called bird_list_ringed.',
].join('\n\n');

test('diff lists the lines that check does, where a tool and its input are renamed together', async () => {
  const root = changed(PAGE);
  const { changes } = await diff('HEAD', { root, config });
  const linesOf = (findings) => findings.map(({ line }) => line);
  expect(changes.map(({ from, findings }) => [from, linesOf(findings)])).toEqual([
    ['bird_list_ringed', [1, 5, 9]],
    ['ring_code', [3, 5]],
  ]);
  expect(linesOf((await check({ root, config, since: 'HEAD' })).findings)).toEqual([1, 3, 5, 5, 9]);
});

describe('fix', () => {
  test('applies the renames that it knows, but for a quotation', async () => {
    const mended = PAGE.replace('`bird_list_ringed', '`ringed_birds').replace('__bird_list_ringed', '__ringed_birds');
    expect(await fixed(changed(PAGE), 'HEAD')).toBe(mended.replace(/ring\\?_code/g, 'band'));
  });

  test('takes no near name for a rename', async () => {
    expect(await fixed(changed(PAGE))).toBe(PAGE);
  });

  test('takes no other tool with the same inputs for a rename', async () => {
    const pots = (name, text) => server({ [`${name}(id: str, name: str)`]: text });
    const root = createProject({ 'server.py': pots('pot_create', 'Makes one.'), 'README.md': 'Call `pot_create`.' });
    commitAll(root);
    writeFiles(root, { 'server.py': pots('pot_delete', 'Smashes one.') });
    expect(await fixed(root, 'HEAD')).toBe('Call `pot_create`.');
  });

  test.each([
    ['a slip whose target has its own entry', '## `bird_list_unringd`\n\n## `bird_list_unringed`\n', ''],
    ['another verb', 'Call the `set_heat` tool.', '@mcp.tool()\ndef get_heat(): ...\n'],
    ['another version', 'Call the `heat_v1` tool.', '@mcp.tool()\ndef heat_v2(): ...\n'],
    [
      'what the catalog may have missed',
      'It has 2 tools. Call the `bird_list_unringee` tool.',
      'load("bird_list_unringee")\n',
    ],
  ])('leaves %s, and reports it', async (_, readme, code) => {
    const root = createProject({ 'server.py': server(KEPT) + code, 'README.md': readme });
    expect(await fixed(root)).toBe(readme);
    expect(errorsOf(await check({ root, config }))).not.toEqual([]);
  });
});
