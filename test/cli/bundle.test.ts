import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject, REPO, run } from '../support/project.js';

const PROJECT = {
  'packdocs.config.yaml': 'source: server.ts\ndocs: README.md\nreference: generated',
  'server.ts': "server.registerTool('kiln_fire', { inputSchema: {} }, fire);\n",
  'README.md': 'It ships **3** tools.\n',
};
const LIST_BINARIES = "process.on('exit', () => console.error(process.report.getReport().sharedObjects.join()))";

/** A copy of the package that sees only the dependencies which it declares, as under pnpm. */
function installStrictly(place) {
  const home = createProject();
  for (const part of ['bin', 'dist/cli', 'dist/grammars', 'dist/package.json', 'package.json'])
    cpSync(join(REPO, part), join(home, part), { recursive: true });
  for (const name of Object.keys(JSON.parse(readFileSync(join(REPO, 'package.json'), 'utf8')).dependencies)) {
    const [installed, here] = [REPO, home].map((folder) => join(folder, 'node_modules', name));
    mkdirSync(dirname(here), { recursive: true });
    place(name, installed, here);
  }
  return join(home, 'bin/packdocs.mjs');
}

async function checkWith(bin) {
  const args = ['--import', `data:text/javascript,${LIST_BINARIES}`, bin, 'check', '--format', 'json'];
  const { stdout, stderr } = await run(process.execPath, args, { cwd: createProject(PROJECT) });
  const findings = JSON.parse(stdout).findings.map(({ rule, column }) => `${rule} ${column}`);
  return { findings, isNative: stderr.includes('satteri') };
}

test('the bundle finds the native parser where only satteri itself can see it', async () => {
  const bin = installStrictly((_name, installed, here) => symlinkSync(installed, here));
  expect(await checkWith(bin)).toEqual({ findings: ['stale-count 12'], isNative: true });
});

test('where satteri has no binary, the bundle gives the same findings with remark', async () => {
  const bin = installStrictly((name, installed, here) =>
    name === 'satteri' ? cpSync(installed, here, { recursive: true }) : symlinkSync(installed, here),
  );
  expect(await checkWith(bin)).toEqual({ findings: ['stale-count 12'], isNative: false });
});
