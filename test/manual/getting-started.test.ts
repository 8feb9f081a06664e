import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { findFiles } from '../../src/base/globs.js';
import { lines } from '../support/pottery.js';
import { commitAll, createProject, REPO, run } from '../support/project.js';
import { commandsOf } from './commands.js';

const INSTALL_TIMEOUT = 1_200_000;
const NPM_SETTINGS = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };

const ADOPTER = {
  'package.json': { name: 'pottery', private: true },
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
  'use.mts': lines(
    "import { check, loadCatalog, type PackdocsConfig } from 'packdocs';",
    "import remarkPackdocs from 'packdocs/remark';",
    "const config: PackdocsConfig = { source: 'server.py' };",
    'const names: string[] = (await loadCatalog({ config })).packs.map((pack) => pack.name);',
    'console.log(names.join(), (await check({ config })).summary.baselined, typeof remarkPackdocs);',
    '// @ts-expect-error The config is typed.',
    "export const wrong: PackdocsConfig = { sorce: '' };",
  ),
};

async function succeed(command, cwd, env = {}) {
  const result = await run('bash', ['-c', command], { cwd, env: { ...NPM_SETTINGS, ...env } });
  expect(result, command).toMatchObject({ code: 0 });
  return result.stdout;
}

/** A repository with the files that a clone has, so that packing it does not rebuild the `dist` that other tests use. */
function copyOfTheSource() {
  const copy = createProject();
  const files = findFiles(REPO, [
    '{bin,src,plugins,scripts,cookbook,schemas,skills}/**',
    '*.{json,md}',
    '.{npmrc,gitignore}',
  ]);
  for (const file of files) cpSync(join(REPO, file), join(copy, file));
  commitAll(copy);
  return copy;
}

async function tarball() {
  const copy = copyOfTheSource();
  symlinkSync(join(REPO, 'node_modules'), join(copy, 'node_modules'));
  const file = (await succeed('npm pack --silent', copy)).trim().split('\n').at(-1);
  rmSync(join(copy, 'node_modules'));
  return join(copy, file);
}

describe.each([
  ['the output of npm pack', tarball],
  ['a git URL', () => `git+file://${copyOfTheSource()}`],
])('the commands of the getting-started page, with packdocs from %s', (_, makeSource) => {
  const [install, ...commands] = commandsOf('docs/getting-started.md');
  const siteStart = commands.indexOf('npx packdocs init --site');
  const root = createProject(ADOPTER);
  const read = (file) => readFileSync(join(root, file), 'utf8');

  beforeAll(async () => succeed(install, root, { PACKDOCS_SOURCE: await makeSource() }), INSTALL_TIMEOUT);

  test('install neither Docusaurus nor React', () => {
    expect(['packdocs', '@docusaurus', 'react'].filter((name) => existsSync(join(root, 'node_modules', name)))).toEqual(
      ['packdocs'],
    );
  });

  test('find the drift, mend what they can and turn the gate green', async () => {
    const codes = [];
    for (const command of commands.slice(0, siteStart))
      codes.push(`${command}: ${(await run('bash', ['-c', command], { cwd: root })).code}`);
    expect(codes.map((code) => code.replace('npx packdocs ', ''))).toEqual([
      'init: 0',
      'catalog: 0',
      'check: 1',
      'fix: 1',
      'baseline: 0',
      'init --workflow: 0',
      'check: 0',
    ]);
    expect(read('README.md')).toContain('It has 2 tools.');
    const gate = parse(read('.github/workflows/packdocs.yml')).jobs.check.steps.at(-1).run;
    expect(await succeed(gate, root, { GITHUB_STEP_SUMMARY: '' })).toContain('1 baselined');
  });

  test('the library is typed, and runs', async () => {
    const tsc = `node "${REPO}/node_modules/typescript/bin/tsc" --strict --skipLibCheck --module nodenext --target es2022 use.mts`;
    expect(await succeed(`${tsc} && node use.mjs`, root)).toBe('kiln_cool,kiln_fire 1 function\n');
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

  test('scaffold a site that builds', { timeout: INSTALL_TIMEOUT }, async () => {
    for (const command of commands.slice(siteStart)) await succeed(command, root);
    expect(read('website/build/index.html')).toMatch(/offers (<!-- -->)?2(<!-- -->)? tools/);
    expect(read('website/build/packs/kiln_fire/index.html')).toContain('heat');
  });
});
