import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from 'shell-quote';
import { stringify } from 'yaml';
import { repositoryRoot } from '../base/git.js';
import { relativePath } from '../base/paths.js';
import { readTextFile } from '../base/text-file.js';
import { CONFIG_FILES } from '../config/load.js';
import type { NewFiles } from './new-files.js';
import { folderThatInstalls, packedCopy, publishedAction } from './runner-copy.js';

const WORKFLOW = '.github/workflows/packdocs.yml';
const PACKED_COPY = '.github/packdocs.tgz';

function placeOf(root: string): { realRoot: string; top: string; fromRoot(file: string): string } {
  const realRoot = realpathSync(root);
  const top = repositoryRoot(realRoot) ?? realRoot;
  return { realRoot, top, fromRoot: (file) => relativePath(realRoot, join(top, file)) };
}

export const workflowFile = (root: string): string => placeOf(root).fromRoot(WORKFLOW);

const inFolder = (folder: string): object => (folder ? { 'working-directory': folder } : {});

/** The steps that bring packdocs and run the gate: with the project's own copy, the action, or else a packed copy. */
function gateOf(root: string, config: string): { steps: object[]; needsPackedCopy?: true } {
  const { realRoot, top } = placeOf(root);
  const folder = relativePath(top, realRoot);
  const ownName = CONFIG_FILES.includes(config) ? undefined : config;
  const check = (program: string): object => ({
    name: 'Check the docs',
    ...inFolder(folder),
    env: { BASE: '${{ github.event.pull_request.base.sha }}' },
    run: `${program} check --format github ${ownName ? `--config ${quote([ownName])} ` : ''}\${BASE:+--since "$BASE"}`,
  });

  const installing = folderThatInstalls(realRoot, top);
  if (installing !== undefined) {
    const program = `${relativePath(realRoot, installing) || '.'}/node_modules/.bin/packdocs`;
    return { steps: [{ run: 'npm ci', ...inFolder(relativePath(top, installing)) }, check(program)] };
  }
  const action = publishedAction();
  if (action)
    return {
      steps: [{ uses: action, ...((folder || ownName) && { with: { ...inFolder(folder), config: ownName } }) }],
    };
  const install = `npm install --prefix "$RUNNER_TEMP/packdocs" --ignore-scripts --no-audit --no-fund "$PWD/${PACKED_COPY}"`;
  return {
    steps: [{ name: 'Install packdocs', run: install }, check('"$RUNNER_TEMP/packdocs/node_modules/.bin/packdocs"')],
    needsPackedCopy: true,
  };
}

/** A GitHub workflow that runs the gate. It has no path filter: a change to the source alone makes docs wrong. */
export async function workflowFiles(root: string, config: string): Promise<{ files: NewFiles; note?: string }> {
  const { fromRoot } = placeOf(root);
  const gate = gateOf(root, config);
  const steps = [
    // The base of a pull request, and a quote that is pinned to a commit, are read from the history.
    { uses: 'actions/checkout@v4', with: { 'fetch-depth': 0 } },
    { uses: 'actions/setup-node@v4', with: { 'node-version': 22 } },
    ...gate.steps,
  ];
  const workflow = {
    name: 'packdocs',
    on: ['push', 'pull_request'],
    permissions: { contents: 'read' },
    jobs: { check: { 'runs-on': 'ubuntu-latest', steps } },
  };
  const files = { [fromRoot(WORKFLOW)]: stringify(workflow, { lineWidth: 0 }) };
  if (!gate.needsPackedCopy) return { files };
  return {
    files: { [fromRoot(PACKED_COPY)]: await packedCopy(), ...files },
    note: `Commit ${fromRoot(PACKED_COPY)} too. GitHub has no address for this copy of packdocs, so the workflow installs it from there.`,
  };
}

/** One repository has one such file, so the gate of a second project in it is for the user to add. */
export function describeKeptWorkflow(root: string, config: string): string {
  const { realRoot, top } = placeOf(root);
  const [file, folder] = [workflowFile(root), relativePath(top, realRoot)];
  const kept = `Kept ${file}, which already exists, and wrote no workflow.`;
  const lines = readTextFile(root, file).text.split(/\r?\n/);
  if (!folder || lines.some((line) => line.trimEnd().endsWith(`working-directory: ${folder}`)))
    return `${kept} Delete it to get a new one.`;
  return `${kept} To check ${folder} too, add this step to it:\n\n${stringify(gateOf(root, config).steps.slice(-1), { lineWidth: 0 })}`;
}
