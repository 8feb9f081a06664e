import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { POTTERY, recipe, serverSource } from './pottery-site.js';
import { createSite, RSPACK } from './support.js';

const site = createSite(POTTERY, { config: RSPACK, preset: { blog: {} } });
const findingsIn = (log) =>
  Array.from(log.matchAll(/^(\S+:\d+):\d+ +error +(\S+)/gm), ([, place, rule]) => `${place} ${rule}`);

describe('a build fails', () => {
  test('on drift in any page that it publishes, with each finding at its file and line', async () => {
    site.write({
      'server.mjs': serverSource({ heatField: 'celsius' }),
      'cookbook/jug.md': recipe({ cracked: true }).replace('heat:', 'celsius:'),
      'docs/guide.md': '# Guide\n\nThe registry has 7 packs.\n\nFirst,\ncall `kiln.vent`.\n',
      'website/src/pages/about.md': '# About\n\nThe server has 99 tools.\n',
      'website/blog/2020-01-01-first.md': '# First\n\nThe server has 98 tools.\n',
      'website/src/pages/later.md': '---\ndraft: true\n---\n\nThe server has 97 tools.\n',
      'website/versions.json': ['1.0'],
      'website/versioned_catalogs/version-1.0.json': { packs: ['a', 'b', 'c'].map((name) => ({ name })) },
      'website/versioned_docs/version-1.0/guide.md': '# Guide\n\nThe server has 2 tools.\n',
      'website/versioned_docs/version-1.0/right.md': '# Right\n\nThe server has 3 tools.\n',
    });
    const { code, log } = await site.build();
    expect(findingsIn(log)).toEqual([
      'cookbook/jug.md:14 recipe-failed',
      'cookbook/mug.md:10 bad-wiring',
      'cookbook/mug.md:13 bad-wiring',
      'docs/guide.md:3 stale-count',
      'docs/guide.md:6 unknown-name',
      'website/src/pages/about.md:3 stale-count',
      'website/versioned_docs/version-1.0/guide.md:3 stale-count',
    ]);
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
