import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createPottery, editedCatalog } from '../support/pottery.js';
import { commitAll, REPO, run, writeFiles } from '../support/project.js';

test("the action's own scripts fail on drift, and add the diff to the summary", async () => {
  const root = createPottery({ 'a.md': 'It ships 5 packs.' });
  const base = commitAll(root);
  writeFiles(root, { 'catalog.json': editedCatalog(({ packs }) => packs.pop()) });
  const summary = join(root, 'summary');
  const env = { GITHUB_ACTION_PATH: REPO, GITHUB_STEP_SUMMARY: summary, LIVE: 'false', MAX_WARNINGS: '0', BASE: base };

  const codes = [];
  for (const step of parse(readFileSync(join(REPO, 'action.yml'), 'utf8')).runs.steps) {
    codes.push((await run('bash', ['-eo', 'pipefail', '-c', step.run], { cwd: root, env })).code);
  }
  expect(codes).toEqual([0, 1, 0]);
  expect(readFileSync(summary, 'utf8')).toMatch(
    /\| a\.md:1 \| error \| stale-count.*pack `shelf\.list` removed\n {2}- `a\.md:1`/s,
  );
});
