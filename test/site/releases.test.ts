// One site through its life: a fork's pull request with no key, then a frozen version, a new release and a translation.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { describeInBrowser, launchBrowser } from '../support/browser.js';
import { packdocs } from '../support/project.js';
import { POTTERY, serverSource } from './pottery-site.js';
import { copy, createSite, expectSuccess, host, openPage, RSPACK } from './support.js';

const KEY = 'sesame-4711-open';
const NO_KEY = { KILN_KEY: '' };
const RECORDED_ON = '2021-03-04';
const FRENCH = 'website/i18n/fr/docusaurus-plugin-content-docs';

const CONFIG = `source: [server.mjs]
server: { command: [node, server.mjs], env: { KEY: '\${KILN_KEY}' } }
live: { whenUnavailable: replay }
reference: generated
counts: { glazes: { files: 'glazes/*' } }
`;
const RECIPE = `---
title: I want a mug
prompt: Fire what is in \${{ scratch }}.
files: { plan/mug.txt: Handle on the left. }
setup:
  - { id: mix, pack: clay.mix, input: { grams: 400 } }
steps:
  - id: fire
    pack: kiln.fire
    input: { batch: '\${{ steps.mix.output.batch }}', heat: 1200 }
    expect: { fired: { $contains: batch-400 } }
---
`;
const locked = (more) => `if (process.env.KEY !== '${KEY}') process.exit(1);\n${serverSource({ more })}`;

const site = createSite(
  {
    ...POTTERY,
    'packdocs.config.yaml': CONFIG,
    'server.mjs': locked(['old_tool']),
    'cookbook/mug.md': RECIPE,
    'glazes/ash': '',
    'docs/guide.md': '# Guide\n\nThe server has 3 tools, and :count[glazes] glaze. Call :pack[old_tool].\n',
    'docs/_pack-notes/old_tool.md': 'Mind the *soot*.\n',
  },
  { config: RSPACK },
);
const textOf = (path) => site.read(`${path}/index.html`).replace(/<(script|style)[^]*?<\/\1>|<[^>]*>/g, '');

describe("a fork's pull request, which has no key", () => {
  beforeAll(async () => {
    expect(await packdocs(site.root, ['recipe', 'run', '--record'], { KILN_KEY: KEY })).toMatchObject({ code: 0 });
    const file = 'cookbook/mug.recording.json';
    site.write({ [file]: readFileSync(join(site.root, file), 'utf8').replace(/\d{4}-\d\d-\d\d/g, RECORDED_ON) });
    expectSuccess(await site.build(NO_KEY));
  });

  test('builds a page that says it was replayed, with the day of the recording and its output', () => {
    expect(textOf('cookbook/mug')).toMatch(new RegExp(`Replayed\\D*${RECORDED_ON}[^]*fired-batch-400`));
    for (const page of ['cookbook', 'cookbook/mug', 'health']) {
      expect(textOf(page)).toContain('Replayed');
      expect(textOf(page)).not.toContain('Ran live');
    }
    expect(JSON.parse(site.read('recipes.json')).recipes).toMatchObject([
      { status: 'replayed', recordedAt: expect.stringContaining(RECORDED_ON) },
    ]);
  });

  test('says "tools" throughout', () => {
    for (const page of ['packs', 'packs/clay-mix', 'cookbook', 'cookbook/mug', 'health'])
      expect(textOf(page)).not.toMatch(/\bpacks?\b/i);
    expect(site.read('llms.txt')).toContain('## Tools');
  });

  describeInBrowser('in a browser', () => {
    let browser, page;
    beforeAll(async () => {
      browser = await launchBrowser();
      page = await openPage(browser, `${await host(site.outDir)}/cookbook/mug`);
    });
    afterAll(() => browser?.close());

    test('folds the files and the setup away', async () => {
      const visible = () => page.locator('main').innerText();
      expect(await visible()).not.toMatch(/Handle on the left|clay\.mix/);
      await page.getByText('Set up first: 1 file and 1 step').click();
      expect(await visible()).toMatch(/plan\/mug\.txt[^]*Handle on the left[^]*clay\.mix/);
    });

    test('lets a prompt be copied only once its folder is filled in', async () => {
      expect(await page.getByRole('button', { name: 'Copy the prompt' }).isDisabled()).toBe(true);
      await page.getByLabel('scratch folder').fill('/shed');
      expect(await copy(page, 'the prompt')).toBe('Fire what is in /shed.');
    });
  });
});

describe('after a version is frozen, a tool is dropped and a locale is added', () => {
  beforeAll(async () => {
    expectSuccess(await site.run(['docs:version', '1.0'], NO_KEY));
    site.remove('docs/_pack-notes');
    site.configure({ i18n: { defaultLocale: 'en', locales: ['en', 'fr'] } });
    site.write({
      'server.mjs': locked(['glaze.dip', 'glaze.spray']),
      'glazes/iron': '',
      'docs/guide.md': '# Guide\n\nThe server has 4 tools, and :count[glazes] glazes.\n',
      [`${FRENCH}/current/guide.md`]: '# Guide\n\nEn tout : :count[tools], dont :pack[glaze.dip].\n',
      [`${FRENCH}/version-1.0/guide.md`]: '# Guide\n\nEn tout : :count[tools], dont :pack[old_tool].\n',
    });
    expect(existsSync(join(site.siteDir, 'node_modules/.cache/rspack'))).toBe(true);
    expectSuccess(await site.build(NO_KEY));
  });

  test('a warm build publishes a new count on a page that did not change', () => {
    expect(site.read('next/index.html')).toContain('Total: 4.');
    expect(site.read('next/index.html')).toMatch(/<title[^>]*>The 4 of them/);
    expect(site.read('packs/glaze-dip/index.html')).toContain('server.mjs:');
  });

  test('each version has the values of its own catalog, and its own pages', () => {
    expect(site.read('index.html')).toMatch(/<title[^>]*>The 3 of them/);
    expect(site.read('guide/index.html')).toMatch(/and 1 glaze\. Call <a [^>]*href="?\/1\.0\/packs\/old_tool\b/);
    expect(textOf('next/guide')).toContain('and 2 glazes');
    expect(site.read('1.0/packs/old_tool/index.html')).toContain('Mind the <em>soot</em>');
    expect(textOf('1.0/packs')).not.toContain('glaze.dip');
    expect(textOf('packs')).not.toContain('old_tool');
    expect(site.read('packs/index.html')).toMatch(/href="?\/1\.0\/packs\b/);
  });

  test('so has the translation of each', () => {
    expect(site.read('fr/guide/index.html')).toMatch(/3, dont <a [^>]*href="?\/fr\/1\.0\/packs\/old_tool\b/);
    expect(site.read('fr/next/guide/index.html')).toMatch(/4, dont <a [^>]*href="?\/fr\/packs\/glaze-dip\b/);
    expect(site.read('fr/llms.txt')).toContain('https://pottery.test/fr/packs/glaze-dip');
    expect(textOf('fr/cookbook/mug')).toContain('Replayed');
  });
});
