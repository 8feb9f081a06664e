import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { STUDIO } from '../check/studio.js';
import { lines } from '../support/pottery.js';
import { createProject, packdocs, writeFiles } from '../support/project.js';
import { openEditor } from './editor.js';

const server = (cool = 'kiln_cool') =>
  lines(
    "import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';",
    "import { z } from 'zod';",
    "const server = new McpServer({ name: 'kiln', version: '1.0.0' });",
    "server.registerTool('kiln_fire', { description: 'Fires <b>pots</b>.', inputSchema: {",
    "  heat: z.number().describe('In degrees.'),",
    '  vent: z.object({ open: z.boolean() }).optional(),',
    '}, outputSchema: { pots: z.array(z.object({ id: z.string() })) } }, run);',
    `server.registerTool('${cool}', { inputSchema: { pot: z.string() } }, run);`,
  );
const CONFIG = 'source: server.ts\ndocs: [README.md, docs]\ncookbook: cookbook\n';
const README = lines('## Tools', '', '- `kiln_fire`', '- `kiln_cool`');
const recipe = (...rest) =>
  lines(
    '---',
    'title: I want a pot',
    'description: Fires a pot.',
    'inputs:',
    '  heat: { type: number, example: 900 }',
    'steps:',
    '  - id: fire',
    '    pack: kiln_fire',
    '    input:',
    '      heat: ${{ inputs.heat }}',
    ...rest,
    '---',
    '',
    'Mind the heat.',
  );
const project = (files) =>
  createProject({
    'packdocs.config.yaml': CONFIG,
    'server.ts': server(),
    'README.md': README,
    'docs/guide.md': '# Guide\n',
    'cookbook/pot.md': recipe(),
    ...files,
  });

test('unsaved pages and recipes get the findings that check gives once they are saved', async () => {
  const root = project();
  const editor = await openEditor(root);
  expect(await editor.findings()).toEqual([]);
  const edits = {
    'README.md': '😀 It has 5 tools.\r\n\r\nCall the `kiln_glow` tool. See [more](gone.md).\r\n',
    'cookbook/pot.md': recipe('      fuel: wood'),
    'docs/new page.md': 'The `kiln_fire` tool takes a `colour` parameter.\n',
  };
  for (const [file, text] of Object.entries(edits)) await editor.type(file, text);
  const shown = (await editor.diagnostics()).map(({ file, range: { start, end }, code, severity, message }) => [
    file,
    start.line + 1,
    start.character + 1,
    end.character + 1,
    code,
    ['', 'error', 'warning'][severity],
    message,
  ]);
  writeFiles(root, edits);
  const { findings } = JSON.parse((await packdocs(root, ['check', '--format', 'json'])).stdout);
  expect(findings.map(({ rule }) => rule)).toEqual([
    'stale-count',
    'unknown-name',
    'missing-path',
    'bad-wiring',
    'unknown-input',
    'undocumented',
  ]);
  expect(shown).toEqual(
    findings.map((it) => [it.file, it.line, it.column, it.endColumn, it.rule, it.severity, it.message]),
  );
  expect(await editor.quit()).toBe(0);
});

test('the open pages follow the source, a page that is closed unsaved, and a config that breaks and is mended', async () => {
  const root = project();
  const editor = await openEditor(root);
  await editor.type('README.md', `${README}\nIt has 5 tools.\n`);
  expect(await editor.findings()).toEqual(['README.md:6 stale-count']);
  writeFiles(root, { 'server.ts': server('kiln_chill') });
  await editor.saved('server.ts');
  const renamed = ['README.md:4 unknown-name', 'README.md:6 stale-count', 'server.ts:8 undocumented'];
  expect(await editor.findings()).toEqual(renamed);

  writeFiles(root, { 'packdocs.config.yaml': `${CONFIG}sorce: x\n` });
  await editor.changedOnDisk('packdocs.config.yaml');
  expect(await editor.diagnostics()).toMatchObject([{ file: 'packdocs.config.yaml', range: { start: { line: 3 } } }]);
  expect(await editor.ask('hover', 'docs/guide.md', '`kiln_f‸ire`')).toBeNull();
  expect(editor.messages).toEqual([expect.stringContaining('sorce')]);
  writeFiles(root, { 'packdocs.config.yaml': CONFIG });
  await editor.saved('packdocs.config.yaml');
  expect(await editor.findings()).toEqual(renamed);
  await editor.close('README.md');
  expect(await editor.findings()).toEqual([renamed[0], renamed[2]]);
});

test('a fix and a suppression each end their finding, wherever it stands', async () => {
  const editor = await openEditor(project({ 'docs/page.mdx': '' }));
  const act = async (file, text, title) => {
    const actions = await editor.ask('codeAction', file, text);
    const edited = await editor.apply(
      file,
      actions.find((it) => it.title.startsWith(title)).edit.changes[editor.uriOf(file)],
    );
    expect(await editor.findings()).toEqual([]);
    return edited.replace(/packdocs-ignore [\w-]+: say why the page is right/, 'IGNORE');
  };
  const page = 'docs/guide.md';
  expect(await act(page, 'It has ‸five tools.\n', 'Change')).toBe('It has two tools.\n');
  expect(await act(page, 'It has ‸5 tools.\n', 'Suppress')).toBe('It has 5 tools. <!-- IGNORE -->\n');
  expect(await act(page, '# Its ‸5 tools\r\n', 'Suppress')).toBe('<!-- IGNORE -->\r\n# Its 5 tools\r\n');
  expect(await act(page, '| A |\n|---|\n| Call the `‸kiln_glow` tool |\n', 'Suppress')).toContain(
    'tool <!-- IGNORE --> |\n',
  );
  expect(await act(page, '```js\nkiln_fire({ heat: 1, ‸fuel: 2 })\n```\n', 'Suppress')).toMatch(
    /^<!-- IGNORE -->\n```js/,
  );
  expect(await act('docs/page.mdx', 'It has ‸5 tools.\n', 'Suppress')).toBe('It has 5 tools. {/* IGNORE */}\n');
  expect(await act('cookbook/pot.md', recipe('      ‸fuel: wood'), 'Suppress')).toContain('      # IGNORE\n      fuel');
  const unproved = await editor.ask('codeAction', page, 'Call the `‸kiln_glow` tool.\n');
  expect(unproved.map(({ title }) => title)).toEqual(['Suppress unknown-name here']);
});

test("a tool's inputs show on hover, and a tool and a field lead to their source", async () => {
  const editor = await openEditor(project());
  const { contents } = await editor.ask('hover', 'docs/guide.md', 'Use `mcp__kiln__kiln_f‸ire`.');
  expect(contents.value).toMatch(/^`kiln_fire`\n\nFires (\\<|&lt;)b/);
  expect(contents.value).toMatch(/`heat` *\| number *\| yes *\| In degrees\./);
  expect(await editor.ask('hover', 'docs/guide.md', 'Use the ki‸ln.')).toBeNull();
  const lineOf = async (text) =>
    (await editor.ask('definition', 'docs/guide.md', text)).map(({ uri, range }) => [uri, range.start.line + 1]);
  expect(await lineOf('Use `kiln_cool‸`.')).toEqual([[editor.uriOf('server.ts'), 8]]);
  expect(await lineOf('## kiln_fire\n\n### Inputs\n\n- `he‸at`')).toEqual([[editor.uriOf('server.ts'), 5]]);
  expect(await lineOf('## kiln_fire\n\n## Safety\n\n- `he‸at`')).toEqual([]);
});

test('names, fields and references are completed', async () => {
  const editor = await openEditor(project());
  const offered = async (file, text) => (await editor.ask('completion', file, text)).map(({ label }) => label);
  const inStep = (...rest) => offered('cookbook/pot.md', recipe(...rest));
  const asPot = (value) => inStep('  - id: cool', '    pack: kiln_cool', '    input:', `      pot: ${value}`);
  expect(await offered('docs/guide.md', 'The ki‸')).toEqual([]);
  expect(await offered('docs/guide.md', '## kiln_cool\n\n- `‸')).toEqual(['pot', 'kiln_cool', 'kiln_fire']);
  const [first] = await editor.ask('completion', 'docs/guide.md', 'Call `kiln_c‸`.');
  expect(await editor.apply('docs/guide.md', [first.textEdit])).toBe('Call `kiln_cool`.');

  expect(await inStep('  - pack: ki‸')).toEqual(['kiln_cool', 'kiln_fire']);
  expect(await inStep('      v‸')).toEqual(['heat', 'vent']);
  expect(await inStep('      vent:', '        ‸')).toEqual(['open']);
  expect(await inStep('    expect:', '      ‸')).toEqual(['pots']);
  expect(await inStep('  - input:', '      ‸', '    pack: kiln_cool')).toEqual(['pot']);
  expect(await asPot('${{ ‸')).toEqual(['inputs', 'steps', 'scratch']);
  expect(await asPot('${{ inputs.‸ }}')).toEqual(['heat']);
  expect(await asPot('${{ steps.‸')).toEqual(['fire']);
  expect(await asPot('"${{ steps.fire.output.p‸')).toEqual(['pots']);
  expect(await asPot('${{ steps.fire.output.pots[0].‸ }}')).toEqual(['id']);
  expect(await inStep('  - *absent', '  - input: { pot: "${{ steps.‸')).toEqual(expect.any(Array));
});

test("a page of one server among several knows that server's tools", async () => {
  const editor = await openEditor(createProject(STUDIO));
  const { contents } = await editor.ask('hover', 'servers/glaze/README.md', '`get_st‸atus`');
  expect([/`bucket`/.test(contents.value), /`kiln`/.test(contents.value)]).toEqual([true, false]);
  expect(await editor.ask('definition', 'README.md', '`get_st‸atus`')).toHaveLength(2);
});

test('it starts no server, and says what it then cannot check', async () => {
  const starts = { command: [process.execPath, '-e', 'fs.writeFileSync("started", "")'] };
  const root = project({ 'packdocs.config.yaml': JSON.stringify({ server: starts, cookbook: 'cookbook' }) });
  const editor = await openEditor(root);
  await editor.type('README.md', 'It has 5 tools. See [more](gone.md).');
  expect(await editor.findings()).toEqual(['README.md:1 missing-path']);
  expect([editor.messages, existsSync(join(root, 'started'))]).toEqual([
    [expect.stringContaining('No server is started')],
    false,
  ]);
  await packdocs(root, ['check']);
  expect(existsSync(join(root, 'started'))).toBe(true);
});
