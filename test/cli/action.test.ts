import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { git, installedClone } from '../support/clone.js';
import { lines } from '../support/pottery.js';
import { BIN, commitAll, createProject, REPO, run, writeFiles } from '../support/project.js';
import { readYaml, Runner } from './runner.js';

const WORKFLOW = '.github/workflows/packdocs.yml';
const INSTALLS = { timeout: 1_200_000 };

const server = (...tools) =>
  lines(
    'from mcp.server.fastmcp import FastMCP',
    'mcp = FastMCP("pottery")',
    ...tools.map((name) => `@mcp.tool()\ndef ${name}(heat: int):\n    "Works on the kiln."`),
  );
const README = lines('## Tools', '', '- `kiln_fire`: fires.', '- `kiln_cool`: cools.');
const workflows = [];

const PYTHON = { 'kiln/server.py': server('kiln_fire', 'kiln_cool'), 'kiln/README.md': README };

/** A repository in which `init` has written the workflow. */
async function adopt(bin, files, folder, ...flags) {
  const top = createProject(files);
  commitAll(top);
  const result = await run(process.execPath, [bin, 'init', '--workflow', ...flags], { cwd: join(top, folder) });
  expect(result).toMatchObject({ code: 0 });
  workflows.push(join(top, WORKFLOW));
  return { top, base: commitAll(top), steps: readYaml(top, WORKFLOW).jobs.check.steps };
}

function renameTool(top) {
  writeFiles(top, { 'kiln/server.py': server('kiln_fire', 'kiln_cools') });
  commitAll(top);
}

const pullRequest = (sha) => ({ pull_request: { base: { sha } } });

/** A copy of the package that runs, and is a clone of `origin`. */
function builtClone(origin) {
  const clone = installedClone();
  git(clone, 'remote', 'add', 'origin', origin);
  git(clone, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
  return clone;
}

describe('where packdocs is a clone from GitHub, the workflow runs the action', () => {
  const clone = builtClone('git@github.com:pottery/packdocs.git');
  const runner = new Runner({ 'pottery/packdocs': clone });
  let project;
  beforeAll(async () => void (project = await adopt(join(clone, 'bin/packdocs.mjs'), PYTHON, 'kiln')));

  test('it builds the command line alone from a clean clone, and passes', INSTALLS, async () => {
    expect(await runner.runJob(project.top, project.steps)).toMatchObject({
      code: 0,
      log: expect.stringMatching(/added \d+ packages/),
    });
    const installed = readdirSync(join(runner.cache, readdirSync(runner.cache)[0], 'node_modules'));
    const probes = ['commander', '@docusaurus', 'react', 'vitest', 'typescript', 'eslint'];
    expect(probes.filter((name) => installed.includes(name))).toEqual(['commander']);
  });

  test('a rename fails it, with nothing installed again, and the summary says what changed and what to run', async () => {
    renameTool(project.top);
    const { code, log, summary } = await runner.runJob(project.top, project.steps, pullRequest(project.base));
    expect([code, /added \d+ packages/.test(log)]).toEqual([1, false]);
    expect(log).toContain('::error file=kiln/README.md,line=4,');
    expect(summary).toMatch(
      /^## packdocs\n\n### What changed for callers.*Tool `kiln_cool` renamed to `kiln_cools`.*\| kiln\/README.md:4 \|.*`packdocs fix --since \w+ --root kiln`/s,
    );
  });

  test('the pre-commit hooks run that same build, and the first stops the commit', async () => {
    symlinkSync(join(runner.cache, readdirSync(runner.cache)[0]), join(clone, 'dist/hook'));
    const results = [];
    for (const { entry } of readYaml(clone, '.pre-commit-hooks.yaml')) {
      const [script, ...args] = entry.split(' ');
      results.push(await run(join(clone, script), args, { cwd: join(project.top, 'kiln') }));
    }
    expect(results).toMatchObject([{ code: 1, stdout: expect.stringContaining('kiln_cool') }, { code: 0 }]);
  });

  test('in a shallow checkout it fetches the history, so that an invented quote fails', async () => {
    const quote = lines('> def kiln_melt():', '>', `> --- \`server.py\` @ \`${project.base}\``);
    writeFiles(project.top, { 'kiln/README.md': `${README}\n${quote}` });
    commitAll(project.top);
    const { log } = await runner.runJob(project.top, [{ uses: 'actions/checkout@v4' }, project.steps.at(-1)]);
    expect(log).toMatch(/::error .*title=stale-quote::.*does not hold this quote/);
  });
});

const MONOREPO = {
  'kiln/pyproject.toml': lines('[project]', 'name = "kiln"', 'dependencies = ["mcp"]'),
  ...PYTHON,
  'glaze/go.mod': lines('module example.test/glaze', 'require github.com/mark3labs/mcp-go v0.30.0'),
  'glaze/main.go': lines(
    'package main',
    'import "github.com/mark3labs/mcp-go/mcp"',
    'func main() { s.AddTool(mcp.NewTool("glaze_apply"), apply) }',
  ),
  'glaze/README.md': lines('It has 1 tool, `glaze_apply`.'),
};

test('elsewhere it runs a packed copy, also in a monorepo with a site in a subfolder', INSTALLS, async () => {
  const bin = join(builtClone('/somewhere/packdocs'), 'bin/packdocs.mjs');
  const { top, base, steps } = await adopt(bin, MONOREPO, '.', '--site');
  expect(Object.keys(readYaml(top, 'packdocs.config.yaml').servers)).toEqual(['glaze', 'kiln']);
  renameTool(top);
  const { code, log, summary } = await new Runner().runJob(top, steps, pullRequest(base));
  expect([code, log.match(/^::error file=[^,]+/gm)]).toEqual([1, ['::error file=kiln/README.md']]);
  expect(summary).toContain('`kiln_cool` renamed to `kiln_cools`, in `kiln`');
});

test('where the project depends on packdocs, the workflow runs that copy', async () => {
  const manifests = {
    'package.json': { devDependencies: { packdocs: 'github:pottery/packdocs' } },
    'package-lock.json': {},
  };
  const { top, steps } = await adopt(BIN, { ...PYTHON, ...manifests }, 'kiln');
  expect(steps.slice(2)).toMatchObject([
    { run: 'npm ci' },
    { 'working-directory': 'kiln', run: expect.stringMatching(/^\.\.\/node_modules\/\.bin\/packdocs check/) },
  ]);
  expect(existsSync(join(top, '.github/packdocs.tgz'))).toBe(false);
});

test('actionlint accepts the workflows and the action', async ({ skip }) => {
  skip(spawnSync('actionlint', ['-version']).status !== 0, 'actionlint is not on PATH');
  // It reads the steps of a workflow only, so those of the action are given as one.
  const { inputs, runs } = readYaml(REPO, 'action.yml');
  const typed = Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: 'string' }]));
  const folder = createProject({
    'action.yml': stringify({
      on: { workflow_call: { inputs: typed } },
      jobs: { action: { 'runs-on': 'ubuntu-latest', steps: runs.steps } },
    }),
  });
  const files = [join(folder, 'action.yml'), '.github/workflows/ci.yml', ...workflows];
  expect(await run('actionlint', files)).toEqual({ code: 0, stdout: '', stderr: '' });
});
