import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { POTTERY, recipe, serverSource } from './pottery-site.js';
import { createSite, RSPACK } from './support.js';

const site = createSite(POTTERY, { config: RSPACK, preset: { blog: {} } });
const findingsIn = (log) =>
  Array.from(log.matchAll(/^(\S+:\d+):\d+ +error +(\S+)/gm), ([, place, rule]) => `${place} ${rule}`);

beforeEach(() => site.write(POTTERY));

describe('a build fails', () => {
  test.each([
    [
      'a wrong count, a phantom pack and a false expect',
      {
        'docs/guide.md': '# Guide\n\nThe registry has 7 packs.\n\nFirst,\ncall `kiln.vent`.\n',
        'cookbook/mug.md': recipe({ cracked: true }),
      },
      ['cookbook/mug.md:14 recipe-failed', 'docs/guide.md:3 stale-count', 'docs/guide.md:6 unknown-name'],
    ],
    [
      'a renamed input that a recipe uses, and a page that the config does not list',
      {
        'server.mjs': serverSource({ heatField: 'celsius' }),
        'website/src/pages/about.md': '# About\n\nThe server has 99 tools.\n',
        'website/blog/2020-01-01-first.md': '# First\n\nThe server has 98 tools.\n',
        'website/src/pages/later.md': '---\ndraft: true\n---\n\nThe server has 97 tools.\n',
      },
      ['cookbook/mug.md:10 bad-wiring', 'cookbook/mug.md:13 bad-wiring', 'website/src/pages/about.md:3 stale-count'],
    ],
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
