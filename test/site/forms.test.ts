// What a recipe's page gives to copy, run as it stands on real servers. It needs no site build.
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { pythonScript } from '../../plugins/theme/Packdocs/recipe/forms/python.js';
import { unfilledIn } from '../../plugins/theme/Packdocs/recipe/forms/script.js';
import { commandLine, curlScript } from '../../plugins/theme/Packdocs/recipe/forms/shell.js';
import { typescriptScript } from '../../plugins/theme/Packdocs/recipe/forms/typescript.js';
import { editionsOf } from '../../plugins/versions/editions.js';
import { recipeView } from '../../plugins/views/recipes.js';
import { serverView } from '../../plugins/views/server.js';
import { openSite } from '../../plugins/views/site.js';
import { check } from '../../src/check/check.js';
import { loadParser } from '../../src/claims/document/markdown.js';
import { BIN, createProject, REPO } from '../support/project.js';
import { runPython, runShell, runTypeScript, testWithJq, testWithPython } from './copied.js';
import { freePort, start } from './support.js';

const AWKWARD = `It's "$HOME" \`id\` $(id) \\n \\(1) \${{ inputs.note }} {x} \nsecond line!`;
const SHOWN = JSON.stringify(AWKWARD).slice(1, -1);
const note = { type: 'string', example: 'Fire on Monday.' };

/** A project with one recipe, proven on its server, and the data of that recipe's page. */
async function publish(config, recipe, { files, options = {} } = {}) {
  const root = createProject({
    'packdocs.config.json': { ...config, cookbook: 'cookbook', reference: 'generated', live: { allow: ['*'] } },
    'README.md': '# Pottery\n',
    'cookbook/my recipe.md': `---\n${JSON.stringify({ title: 'I want it', inputs: { note }, ...recipe })}\n---\n`,
    ...files,
  });
  const result = await check({ root, live: true });
  expect(result.recipes).toMatchObject([{ status: 'ran-live' }]);
  const context = { baseUrl: '/', siteConfig: {} };
  const sources = { context, options, existing: { pages: [], occupies: () => false }, parser: await loadParser() };
  const [site] = openSite({ result, editions: editionsOf(result) }, sources).sites;
  return { root, view: recipeView(site, result.recipes[0]) };
}

/** Each form must end well, and its last step must give back the edited note. */
function testEachForm(published, env) {
  const inputs = { note: AWKWARD };
  const scriptOf = ({ view }) => ({ view, server: view.runners.server, inputs });
  const expectNote = ({ code, stdout, stderr }) => {
    expect(code, stderr).toBe(0);
    expect(stdout).toContain(`Said: ${SHOWN}`);
  };
  test('the command', async () => {
    const { view, root } = published();
    expectNote(await runShell(`${commandLine(view.runners.command, view, inputs)} --format json`, root, env));
  });
  test('the TypeScript script', async () =>
    expectNote(await runTypeScript(typescriptScript(scriptOf(published())), published().root, env)));
  testWithPython('the Python script', async () =>
    expectNote(await runPython(pythonScript(scriptOf(published())), published().root, env)),
  );
  return expectNote;
}

describe('on the filesystem server, with files, a setup and an expected error', () => {
  let page;
  beforeAll(async () => {
    const entry = join(REPO, 'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js');
    const [seed, copy] = ['${{ scratch }}/notes/seed.txt', '${{ scratch }}/out/copy.txt'];
    page = await publish(
      { server: { command: ['node', entry, '${scratch}'] } },
      {
        files: { 'notes/seed.txt': 'Said:' },
        setup: [{ id: 'make-folder', pack: 'create_directory', input: { path: '${{ scratch }}/out' } }],
        steps: [
          { id: 'absent', pack: 'read_text_file', input: { path: copy }, expectError: 'ENOENT' },
          { id: '1st', pack: 'read_text_file', input: { path: seed } },
          {
            id: 'class',
            pack: 'write_file',
            input: { path: copy, content: '${{ steps.1st.output.content }} ${{ inputs.note }}' },
          },
          { id: 'back', pack: 'read_text_file', input: { path: copy } },
        ],
      },
    );
  });

  testEachForm(() => page);

  test('the error is shown as the server sent it', () => {
    expect(page.view.steps[0].run.error).toMatch(
      /^ENOENT: no such file or directory, open '\$\{scratch\}\/out\/copy.txt'$/,
    );
  });
});

describe('on a server that takes a key, and wraps a text of JSON in an envelope', () => {
  const SERVER = `
import { McpServer } from '${REPO}node_modules/@modelcontextprotocol/sdk/dist/esm/server/mcp.js';
import { StdioServerTransport } from '${REPO}node_modules/@modelcontextprotocol/sdk/dist/esm/server/stdio.js';
import * as z from '${REPO}node_modules/zod/index.js';
if (process.env.KEY !== 'open sesame' || process.env.MODE !== 'hot') process.exit(1);
const server = new McpServer({ name: 'pottery', version: '1' });
const reply = (data) => ({ content: [{ type: 'text', text: JSON.stringify({ data, session_id: 's1' }) }] });
server.registerTool('wrap', { inputSchema: { text: z.string() } }, ({ text }) => reply({ result: JSON.stringify({ all: [{ text }] }) }));
server.registerTool('say', { inputSchema: { text: z.string(), loud: z.boolean().nullable() } }, ({ text }) => reply({ said: 'Said: ' + text }));
await server.connect(new StdioServerTransport());
`;
  const env = { KILN_KEY: 'open sesame' };
  let page;
  beforeAll(async () => {
    Object.assign(process.env, env);
    const server = { command: ['node', 'server.mjs'], env: { KEY: '${KILN_KEY}', MODE: '${KILN_MODE:-hot}' } };
    const steps = [
      { id: 'wrap', pack: 'wrap', input: { text: '${{ inputs.note }}' } },
      { id: 'say', pack: 'say', input: { text: '${{ steps.wrap.output.all[0].text }}', loud: null } },
    ];
    page = await publish({ server: { ...server, envelope: 'data' } }, { steps }, { files: { 'server.mjs': SERVER } });
  });

  testEachForm(() => page, env);

  test('a script says which variable it lacks', async () => {
    const code = typescriptScript({ view: page.view, server: page.view.runners.server, inputs: { note: '' } });
    expect((await runTypeScript(code, page.root, { KILN_KEY: '' })).stderr).toContain('Set the variable KILN_KEY.');
  });
});

describe('over HTTP', () => {
  let page;
  beforeAll(async () => {
    const origin = `http://127.0.0.1:${await freePort()}`;
    await start([BIN, 'serve', '--http', new URL(origin).port], createProject()).printed(new URL(origin).port);
    const steps = [
      { id: 'refused', pack: 'artifact.verify_manifest', input: { expected: [] }, expectError: 'invalid_input' },
      { id: 'put-it', pack: 'artifact.put', input: { content: 'Said: ${{ inputs.note }}' } },
      { id: 'get', pack: 'artifact.get', input: { artifact_key: '${{ steps.put-it.output.artifact_key }}' } },
    ];
    const server = { url: `${origin}/mcp`, headers: { 'X-Studio': 'north' } };
    page = await publish({ server }, { steps }, { options: { restUrl: `${origin}/api/v1/packs` } });
  });

  const expectNote = testEachForm(() => page);

  testWithJq('the curl commands', async () => {
    expectNote(await runShell(curlScript(page.view.runners.rest.url, page.view, { note: AWKWARD }), page.root));
  });
});

const call = (id, input) => ({ id, pack: { label: id }, input });
const viewOf = (steps, more) => ({ inputs: [], setup: [], steps, runners: { intoText: [] }, ...more });

testWithJq('a shell hands curl the exact input, whatever it holds', async () => {
  const text = fc.string({ unit: fc.constantFrom(...`'"\\$\`!\n\0\u009b\u202e }()a陶`) });
  const inputs = fc.sample(fc.dictionary(text, text, { noNullPrototype: true }), { seed: 1, numRuns: 15 });
  const script = curlScript("http://h/it's", viewOf(inputs.map((input) => call('a b', input))), {});
  const { stdout } = await runShell(`curl() { jq -c .; }\n${script}`);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((body) => JSON.parse(body)),
  ).toEqual(inputs);
  expect(script).not.toMatch(/[\u009b\u202e]/);
});

test.each([
  [[call('a', null)], 'the input of step a is built at run time'],
  [[call('a', { x: '${{ steps.b.output }}' }), call('b', {})], 'nothing fills in ${{ steps.b.output }}'],
  [[call('a', { x: '${{ inputs.gone }}' })], 'nothing fills in ${{ inputs.gone }}'],
  [[call('a', {}), call('b', { x: '${{ steps.a.output }} ${{ scratch }}' })], undefined],
])('the steps %j cannot be copied, since %s', (steps, reason) => expect(unfilledIn(viewOf(steps))).toBe(reason));

test('a secret that is typed into the config is not published', () => {
  const servers = [
    { command: ['kiln', '--api-key', 'hush', '--token=hush', '-e', 'PASSWORD=hush'], env: { KEY: '${A:-hush}' } },
    { url: 'https://kiln.test/mcp?api_key=hush&shelf=2', headers: { Authorization: 'Bearer hush' } },
  ];
  const views = JSON.stringify(servers.map((server) => serverView({ server })));
  expect(views).not.toContain('hush');
  expect(Array.from(views.matchAll(/"variable":"(\w+)"/g), ([, name]) => name).join(' ')).toBe(
    'API_KEY TOKEN PASSWORD A API_KEY AUTHORIZATION',
  );
});
