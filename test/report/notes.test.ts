import { expect, test } from 'vitest';
import { createPottery, editedCatalog, lines } from '../support/pottery.js';
import { packdocs } from '../support/project.js';

const asTools = (edit) =>
  editedCatalog((catalog, pack) => {
    for (const each of catalog.packs) each.kind = 'tool';
    edit(catalog, pack);
  });
const addInput = (_, pack) => (pack('kiln.fire').input.properties.cone = { type: 'integer' });

const root = createPottery({
  'a.md': 'Call `shelf.list`.',
  'catalog.json': asTools((catalog, pack) => [catalog.packs.pop(), addInput(catalog, pack)]),
  'old.json': asTools(() => {}),
  'recent.json': asTools(({ packs }) => packs.pop()),
});

test("the notes hold the changes alone, breaking ones first, in the project's own word", async () => {
  expect(await packdocs(root, ['diff', 'old.json', '--format', 'notes'])).toMatchObject({
    code: 0,
    stdout: lines(
      '### Breaking changes',
      '',
      '- Tool `shelf.list` removed',
      '',
      '### Added',
      '',
      '- `kiln.fire`: input `cone` added',
    ),
  });
});

test.for([
  ['old.json', 1],
  ['recent.json', 0],
])('--fail-on-breaking against %s exits %i', async ([base, code]) => {
  expect((await packdocs(root, ['diff', base, '--fail-on-breaking'])).code).toBe(code);
});
