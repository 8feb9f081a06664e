import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, createProject, writeFiles } from '../support/project.js';
import { outcomeOf } from './outcome.js';

const root = createProject({
  '.gitignore': '*.local.yaml\n/generated/\n',
  'go.mod': 'module github.com/studio/kiln\n',
  'packs/kiln.go': '',
  'packs/gone.go': '',
  'packs/sparse.go': '',
  'apps/web/packs/view.ts': '',
  'docs/kiln.md': '',
  'docs/glaze notes.md': '',
});
commitAll(root);
execFileSync('git', ['-C', root, 'update-index', '--skip-worktree', 'packs/sparse.go']);
for (const file of ['packs/gone.go', 'packs/sparse.go']) rmSync(join(root, file));
mkdirSync(join(root, 'submodule'));

function checkPage(text, config) {
  writeFiles(root, { 'docs/guide/page.md': `${text}\n` });
  return outcomeOf(['missing-path'], root, config);
}

test.for([
  ['[a](../oven.md#top)', '1:5 error ../oven.md'],
  ['[a](../Kiln.md)', '1:5 error ../Kiln.md'],
  ['[`kiln.md`](kiln.md)', '1:13 error kiln.md'],
  ['![a](shelf.png "The shelf")', '1:6 error shelf.png'],
  ['<img src="shelf.png">', '1:11 error shelf.png'],
  ['[a][b]\n\n[b]: ../../packs/oven.go', '3:6 error ../../packs/oven.go'],
  ['[a](/docs/oven.md)', '1:5 error /docs/oven.md'],
  ['[a](../../LICENSE)', '1:5 error ../../LICENSE'],
  ['[a](../../packs/gone.go)', '1:5 error ../../packs/gone.go'],
  ['[a](https://github.com/studio/kiln/blob/main/packs/oven.go#L3)', '1:46 error packs/oven.go'],
  ['The loop is in `packs/oven.go:12`.', '1:17 warning packs/oven.go'],
  ['- `packs/oven.go`: creates the default oven', '1:4 warning packs/oven.go'],
  ['Create a pack. The loop is in `packs/new.go`.', '1:32 warning packs/new.go'],
  ['| Part | File |\n|---|---|\n| Loop | `packs/fire/loop.go` |', '3:11 warning packs/fire/loop.go'],
])('finds %s', async ([text, finding]) => {
  expect((await checkPage(text)).findings).toEqual([`docs/guide/page.md:${finding}`]);
});

test.for([
  '[a](../kiln.md?plain=1#top)',
  '[a](../glaze%20notes.md)',
  '[a](../../packs/)',
  '[a](../kiln)',
  '[a](/packs/kiln.go)',
  '[a](https://github.com/studio/kiln/tree/main/packs)',
  'See `packs/kiln.go#L3`.',
  'The web app draws it in `packs/view.ts`.',
])('verifies %s', async (text) => {
  expect(await checkPage(text)).toMatchObject({ findings: [], verified: 1 });
});

test.for([
  'Create `packs/oven.go`.\n\nThe loop is in `packs/oven.go`.',
  'Add these files:\n\n- `packs/oven.go`',
  '```sh\ncat > packs/oven.go\n```\n\nThe loop is in `packs/oven.go`.',
  '## Roadmap\n\n- `packs/oven.go`: the loop',
  'It will ship in `packs/oven.go`.',
  '`packs/oven.go` was removed, and so is ~~`packs/wheel.go`~~.',
  'Rules belong in a `docs/RULES.md`.',
  'In your repository, `docs/RULES.md` is read.',
  'See `packs/<name>.go`, `packs/your_pack.go` and [a](path/to/file.md).',
  'It runs on `acme/clay-3.5b` and reads `net/http.go`.',
  'The host has `./packs/docker/setup.sh`, `./run.sh` and `packs/main/java/Oven.java`.',
  '[a](https://github.com/studio/wheel/blob/main/oven.go) [b](https://github.com/studio/kiln/blob/v1/oven.go)',
  '[a](/docs/oven) [b](../oven) [c](/img/logo.png) [d](../../../../issues) [e](#top) [f](api/index.html)',
  '---\ntitle: A page of a site\n---\n\n[a](kiln.md)',
  '[a](../../dist/main.js) [b](../../generated/api.md) and `packs/dev.local.yaml`',
  '[a](../../submodule/README.md) [b](../../packs/sparse.go)',
  '```md\n[a](oven.md) `packs/oven.go`\n```',
])('leaves alone %j', async (text) => {
  expect(await checkPage(text)).toMatchObject({ findings: [], verified: 0 });
});

test('on a page about the past, only links count', async () => {
  const { findings } = await checkPage('`packs/oven.go` and [a](oven.md)', { history: ['docs/guide'] });
  expect(findings).toEqual(['docs/guide/page.md:1:25 error oven.md']);
});
