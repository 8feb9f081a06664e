import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { POTTERY, recipe, serverSource } from './pottery-site.js';
import { createSite, RSPACK } from './support.js';

const site = createSite(POTTERY, { config: RSPACK });
const findingsIn = (log) =>
  Array.from(log.matchAll(/^(\S+:\d+):\d+ +error +(\S+)/gm), ([, place, rule]) => `${place} ${rule}`);

beforeEach(() => site.write(POTTERY));

describe('a build fails', () => {
  test.each([
    ['a wrong count', { 'docs/guide.md': '# Guide\n\nThe registry has 7 packs.\n' }, ['docs/guide.md:3 stale-count']],
    ['a phantom pack', { 'docs/guide.md': '# Guide\n\nFirst,\ncall `kiln.vent`.\n' }, ['docs/guide.md:4 unknown-name']],
    [
      'a renamed input that a recipe uses',
      { 'server.mjs': serverSource({ heatField: 'celsius' }) },
      ['cookbook/mug.md:10 bad-wiring', 'cookbook/mug.md:13 bad-wiring'],
    ],
    ['a false expect', { 'cookbook/mug.md': recipe({ cracked: true }) }, ['cookbook/mug.md:14 recipe-failed']],
  ])('on %s, with each finding at its file and line', async (_name, change, findings) => {
    site.write(change);
    const { code, log } = await site.build();
    expect(findingsIn(log)).toEqual(findings);
    expect(log).toMatch(/The docs have drifted from the registry: \d errors?, listed above/);
    expect(code).toBe(1);
    expect(existsSync(join(site.outDir, 'index.html'))).toBe(false);
  });

  test('on a wrong config, with one sentence and none of our stack', async () => {
    site.write({ 'packdocs.config.yaml': 'sorce: [server.mjs]\n' });
    const { code, log } = await site.build();
    expect(log).toContain('packdocs.config.yaml:1: Unknown key "sorce". Did you mean "source"?');
    expect(log).not.toMatch(/at .*packdocs[/\\]dist/);
    expect(code).toBe(1);
  });
});

test('a warm build publishes a new count on a page that did not change', { timeout: 400_000 }, async () => {
  expect(await site.build()).toMatchObject({ code: 0 });
  expect(site.read('index.html')).toContain('Total: 2.');
  expect(site.read('cookbook/mug/index.html')).toContain('fired-batch-400');
  expect(existsSync(join(site.siteDir, 'node_modules/.cache/rspack'))).toBe(true);

  site.write({ 'server.mjs': serverSource({ more: ['glaze.dip'] }) });
  expect(await site.build()).toMatchObject({ code: 0 });
  expect(site.read('index.html')).toContain('Total: 3.');
  expect(site.read('index.html')).toMatch(/<title[^>]*>The 3 of them/);
  expect(site.read('packs/glaze-dip/index.html')).toContain('server.mjs:');
});
