import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { repositoryRoot } from '../base/git.js';
import { packageVersion } from '../base/package-root.js';
import { relativePath } from '../base/paths.js';
import type { NewFiles } from './new-files.js';

/** A GitHub workflow that runs the gate. It has no path filter: a change to the source alone makes docs wrong. */
export function workflowFiles(root: string): NewFiles {
  const realRoot = realpathSync(root);
  const top = repositoryRoot(realRoot) ?? realRoot;
  const folder = relativePath(top, realRoot);
  const gate = {
    run: `npx --yes packdocs@${packageVersion()} check --format github`,
    ...(folder && { 'working-directory': folder }),
  };
  const steps = [
    { uses: 'actions/checkout@v4' },
    { uses: 'actions/setup-node@v4', with: { 'node-version': 22 } },
    gate,
  ];
  const workflow = {
    name: 'packdocs',
    on: ['push', 'pull_request'],
    permissions: { contents: 'read' },
    jobs: { check: { 'runs-on': 'ubuntu-latest', steps } },
  };
  return { [relativePath(realRoot, join(top, '.github/workflows/packdocs.yml'))]: stringify(workflow) };
}
