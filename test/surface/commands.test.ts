// The commands that serve tools serve the other subjects too. The server is a real one, so that it can be asked.
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, createProject, packdocs, REPO, writeFiles } from '../support/project.js';

const SERVER = `import { parseArgs } from 'node:util';
import { McpServer, ResourceTemplate } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';
const [server, run] = [new McpServer({ name: 'kiln', version: '1' }), () => ({})];
parseArgs({ options: { safe: { type: 'boolean' } } });
z.object({ KILN_TOKEN: z.string().optional().describe('The key.') }).parse(process.env);
server.registerTool('kiln_fire', { description: 'Fires.' }, run);
server.registerTool('kiln_cool', { description: 'Cools.' }, run);
server.registerPrompt('plan_firing', { description: 'Plans.', argsSchema: z.object({ clay: z.string() }) }, run);
server.registerResource('log', 'kiln://log', { description: 'The log.' }, run);
server.registerResource('shelf', new ResourceTemplate('kiln://shelves/{id}', { list: undefined }), {}, run);
await server.connect(new StdioServerTransport());
`;
const README = `Run \`KILN_TOKEN=x npx kiln-mcp --safe\`, and call \`kiln_fire\`.

Try the \`plan_firing\` prompt, then read \`kiln://log\`.

## Prompts

- \`plan_firing\`: plans
  - Arguments:
    - \`clay\`

\`\`\`json
{ "kiln": { "command": "kiln-mcp", "autoApprove": ["kiln_cool"] } }
\`\`\`
`;
const RENAMES = {
  KILN_TOKEN: 'KILN_API_KEY',
  plan_firing: 'plan_load',
  'kiln://log': 'kiln://journal',
  kiln_cool: 'kiln_vent',
};
const renamed = (text) => Object.entries(RENAMES).reduce((all, [from, to]) => all.replaceAll(from, to), text);

const createKiln = (config = { source: 'server.js' }) =>
  createProject({
    'package.json': { name: 'kiln-mcp', type: 'module', bin: 'server.js' },
    'packdocs.config.json': { ...config, docs: 'README.md', reference: 'generated' },
    'server.js': SERVER,
    'README.md': README,
  });

/** A project whose server has changed since its last commit, and whose docs have not. */
function createDrifted() {
  const root = createKiln();
  commitAll(root);
  writeFiles(root, { 'server.js': renamed(SERVER).replace('safe:', 'dry:') });
  return root;
}

const json = async (root, ...args) => JSON.parse((await packdocs(root, [...args, '--format', 'json'])).stdout);
const brief = ({ findings }) => findings.map(({ line, token, severity }) => `${line} ${token} ${severity}`);
const STALE = ['1 KILN_TOKEN', '1 --safe', '3 plan_firing', '3 kiln://log', '7 plan_firing', '12 kiln_cool'];

test('the source, the live server and a snapshot give the same prompts and resources', async () => {
  const live = createKiln({ server: { command: [process.execPath, 'server.js'] } });
  symlinkSync(join(REPO, 'node_modules'), join(live, 'node_modules'));
  const saved = createKiln({ snapshot: 'saved.json' });
  writeFiles(saved, { 'saved.json': await json(live, 'catalog') });
  for (const root of [createKiln(), live, saved]) {
    const { prompts, resources } = await json(root, 'catalog');
    expect(prompts).toMatchObject([{ name: 'plan_firing', description: 'Plans.', input: { required: ['clay'] } }]);
    expect(resources.map(({ uri }) => uri)).toEqual(['kiln://log', 'kiln://shelves/{id}']);
  }
  writeFiles(saved, { 'README.md': '## Prompts\n\n- `plan_firing`\n- `plan_glazing`\n' });
  expect(brief(await json(saved, 'check'))).toEqual(['4 plan_glazing error']);
}, 60_000);

test('--since finds each old name, from a commit or a snapshot', async () => {
  const root = createDrifted();
  writeFiles(root, { 'saved.json': await json(createKiln(), 'catalog') });
  for (const since of ['HEAD', 'saved.json'])
    expect(brief(await json(root, 'check', '--since', since))).toEqual(STALE.map((place) => `${place} error`));
}, 60_000);

test('--since names the successor of a tool that a skill grants', async () => {
  const root = createDrifted();
  writeFiles(root, { 'skills/cool/SKILL.md': '---\nallowed-tools: mcp__kiln__kiln_cool\n---\n' });
  const { findings } = await json(root, 'check', '--since', 'HEAD');
  expect(findings.filter(({ file }) => file.startsWith('skills/'))).toMatchObject([
    { severity: 'error', message: 'There is no tool "kiln_cool". It is now "kiln_vent".' },
  ]);
}, 60_000);

test('diff gives each change with the lines that it breaks', async () => {
  const { stdout, code } = await packdocs(createDrifted(), ['diff', 'HEAD', '--fail-on-breaking']);
  expect(code).toBe(1);
  expect(stdout).toMatch(/breaking +flag --safe removed\n +README.md:1:\d+ +unknown-flag/);
  expect(stdout).toMatch(/variable KILN_TOKEN renamed to KILN_API_KEY\n +README.md:1:6 +unknown-env/);
  expect(stdout).toMatch(/prompt plan_firing renamed to plan_load\n +README.md:3:\d+ +unknown-prompt/);
  expect(stdout).toMatch(/resource kiln:\/\/log renamed to kiln:\/\/journal\n +README.md:3:\d+ +unknown-resource/);
}, 60_000);

test('fix --since applies the renames, and leaves what is only gone', async () => {
  const root = createDrifted();
  expect((await packdocs(root, ['fix', '--since', 'HEAD'])).code).toBe(1);
  expect(readFileSync(join(root, 'README.md'), 'utf8')).toBe(renamed(README));
}, 60_000);

test("fix --since renames a prompt's argument", async () => {
  const root = createKiln();
  commitAll(root);
  writeFiles(root, { 'server.js': SERVER.replace('clay', 'body') });
  expect((await packdocs(root, ['fix', '--since', 'HEAD'])).code).toBe(0);
  expect(readFileSync(join(root, 'README.md'), 'utf8')).toBe(README.replace('clay', 'body'));
}, 60_000);

test("the baseline accepts today's findings, also a manifest's, and no new one", async () => {
  const root = createDrifted();
  writeFiles(root, { 'server.json': { packages: [{ registryType: 'npm', identifier: 'kiln-server' }] } });
  expect(brief(await json(root, 'check'))).toContain('5 kiln-server error');
  await packdocs(root, ['baseline']);
  expect(brief(await json(root, 'check'))).toEqual([]);
  writeFiles(root, { 'README.md': `Run \`npx kiln-mcp --wet\`.\n\n${README}` });
  expect(brief(await json(root, 'check'))).toEqual(['1 --wet error']);
}, 60_000);

test('explain says what each word was taken for, and why it was weighed so', async () => {
  const root = createDrifted();
  const explained = async (place) =>
    (await json(root, 'explain', place)).claims.map(({ token, verdict, signals }) =>
      [token, verdict, ...signals.map(({ cue }) => cue)].join(' '),
    );
  expect(await explained('README.md:1')).toEqual([
    'KILN_TOKEN drifted',
    'kiln-mcp verified',
    '--safe drifted',
    'kiln_fire verified',
  ]);
  expect(await explained('README.md:7')).toEqual(['plan_firing drifted no-true-neighbour outnumbered']);
}, 60_000);
