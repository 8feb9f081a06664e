import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { repositoryRoot } from '../base/git.js';
import { isFile } from '../base/globs.js';
import { relativePath } from '../base/paths.js';
import type { NewFiles } from './new-files.js';

/** A GitHub workflow that runs the gate. It has no path filter: a change to the source alone makes docs wrong. */
export function workflowFiles(root: string): NewFiles {
  const realRoot = realpathSync(root);
  const top = repositoryRoot(realRoot) ?? realRoot;
  const folder = relativePath(top, realRoot);
  // `--no` runs the project's own copy, and never downloads a package of the same name.
  const install = isFile(join(root, 'package-lock.json')) ? 'npm ci' : 'npm install';
  const commands = [install, 'npx --no -- packdocs check --format github'];
  const steps = [
    { uses: 'actions/checkout@v4' },
    { uses: 'actions/setup-node@v4', with: { 'node-version': 22 } },
    ...commands.map((run) => ({ run, ...(folder && { 'working-directory': folder }) })),
  ];
  const workflow = {
    name: 'packdocs',
    on: ['push', 'pull_request'],
    permissions: { contents: 'read' },
    jobs: { check: { 'runs-on': 'ubuntu-latest', steps } },
  };
  return { [relativePath(realRoot, join(top, '.github/workflows/packdocs.yml'))]: stringify(workflow) };
}
