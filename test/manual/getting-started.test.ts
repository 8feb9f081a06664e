import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { beforeAll, describe, expect, test } from 'vitest';
import { cleanClone, NPM_SETTINGS } from '../support/clone.js';
import { lines } from '../support/pottery.js';
import { createProject, REPO, run, writeFiles } from '../support/project.js';
import { commandsOf, runAfterInstall } from './commands.js';

const INSTALL_TIMEOUT = 1_200_000;

const ADOPTER = {
  'server.py': lines(
    'from mcp.server.fastmcp import FastMCP',
    'mcp = FastMCP("pottery")',
    ...['fire', 'cool'].map((verb) => `@mcp.tool()\ndef kiln_${verb}(heat: int): ...`),
  ),
  'README.md': lines(
    'It has 3 tools.',
    '',
    '## Tools',
    '',
    '- `kiln_fire`: fires.',
    '- `kiln_cool`: cools.',
    '- `kiln_sweep`: sweeps.',
  ),
};

const NODE_PROJECT = {
  'package.json': { name: 'pottery', private: true },
  'use.mts': lines(
    "import { check, loadCatalog, type PackdocsConfig } from 'packdocs';",
    "import remarkPackdocs from 'packdocs/remark';",
    "const config: PackdocsConfig = { source: 'server.py' };",
    'const names: string[] = (await loadCatalog({ config })).packs.map((pack) => pack.name);',
    'console.log(names.join(), (await check({ config })).summary.errors, typeof remarkPackdocs);',
    '// @ts-expect-error The config is typed.',
    "export const wrong: PackdocsConfig = { sorce: '' };",
  ),
};

const [install, ...commands] = commandsOf('docs/getting-started.md');
const [clone, prefix] = [cleanClone(), createProject()];
const env = { ...NPM_SETTINGS, npm_config_prefix: prefix, PATH: `${prefix}/bin:${process.env.PATH}` };
const shell = (command, cwd) => run('bash', ['-c', command], { cwd, env });

async function succeed(command, cwd) {
  const result = await shell(command, cwd);
  expect(result.code, `${command}\n${result.stdout}${result.stderr}`).toBe(0);
  return result.stdout;
}

beforeAll(() => succeed(install, clone), INSTALL_TIMEOUT);

describe('the commands of the getting-started page, in a project with no package.json', () => {
  const siteStart = commands.indexOf('packdocs init --site');
  const root = createProject(ADOPTER);
  const read = (file) => readFileSync(join(root, file), 'utf8');

  test('find the drift, mend what they can and turn the gate green', async () => {
    const codes = [];
    for (const command of commands.slice(0, siteStart)) codes.push(`${command}: ${(await shell(command, root)).code}`);
    expect(codes.map((code) => code.replace('packdocs ', ''))).toEqual([
      'init: 0',
      'catalog: 0',
      'check: 1',
      'fix: 1',
      'baseline: 0',
      'init --workflow: 0',
      'check: 0',
      'init --regions: 0',
      'generate: 0',
    ]);
    expect(read('README.md')).toContain('It has 2 tools.');
  });

  test('scaffold a site that builds', { timeout: INSTALL_TIMEOUT }, async () => {
    for (const command of commands.slice(siteStart)) await succeed(command, root);
    expect(read('website/build/index.html')).toMatch(/offers (<!-- -->)?2(<!-- -->)? tools/);
    expect(read('website/build/packs/kiln_fire/index.html')).toContain('heat');
  });
});

test(
  "the README's command for the tests compiles first, and fails when one test does",
  { timeout: INSTALL_TIMEOUT },
  async () => {
    rmSync(join(clone, 'dist/cli'), { recursive: true });
    writeFiles(clone, {
      'test/cli/two.test.ts': lines(
        "import { execSync } from 'node:child_process';",
        "import { expect, test } from 'vitest';",
        "test('runs', () => expect(String(execSync('node bin/packdocs.mjs --help'))).toContain('check'));",
        "test('fails', () => expect.unreachable());",
      ),
    });
    expect(await runAfterInstall('test', clone, env)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/Tests +1 failed \| 1 passed/),
    });
  },
);

describe('the file that npm pack writes', () => {
  const root = createProject({ ...ADOPTER, ...NODE_PROJECT });

  beforeAll(async () => {
    const file = (await succeed('npm pack --silent', clone)).trim().split('\n').at(-1);
    await succeed(`npm install --save-dev "${join(clone, file)}"`, root);
  }, INSTALL_TIMEOUT);

  test('installs neither Docusaurus nor React', () => {
    const installed = ['packdocs', '@docusaurus', 'react'].filter((name) =>
      existsSync(join(root, 'node_modules', name)),
    );
    expect(installed).toEqual(['packdocs']);
  });

  test('the library is typed, and runs', async () => {
    const tsc = `node "${REPO}/node_modules/typescript/bin/tsc" --strict --skipLibCheck --module nodenext --target es2022 use.mts`;
    expect(await succeed(`${tsc} && node use.mjs`, root)).toBe('kiln_cool,kiln_fire 2 function\n');
  });

  test('serve offers packs and starters', async () => {
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: join(root, 'node_modules/.bin/packdocs'), args: ['serve'], cwd: root }),
    );
    const put = await client.callTool({ name: 'artifact.put', arguments: { content: 'clay' } });
    const list = await client.callTool({ name: 'pipeline-list', arguments: {} });
    await client.close();
    expect(put.structuredContent).toMatchObject({ size: 4 });
    expect(JSON.stringify(list.structuredContent)).toContain('builtin.');
  });
});
