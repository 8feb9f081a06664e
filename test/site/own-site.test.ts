import { createRequire } from 'node:module';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { RULES } from '../../src/rules/index.js';
import { describeInBrowser, launchBrowser } from '../support/browser.js';
import { BIN, createProject, REPO, run } from '../support/project.js';
import { docusaurus, freePort, host, openPage, start } from './support.js';

const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');
const RECIPE = '/cookbook/save-and-prove';
const PAGES = ['/', '/cookbook', RECIPE, '/packs', '/packs/artifact-verify_manifest', '/health'];
const AWKWARD = `It's "$HOME" \`id\` $(id) \\n \${{ inputs.note }} 陶器\nsecond line!`;

describeInBrowser("this project's site", () => {
  let browser, origin, recipes;
  const open = (path, options) => openPage(browser, origin + path, options);

  beforeAll(async () => {
    const outDir = createProject();
    const apart = { DOCUSAURUS_GENERATED_FILES_DIR_NAME: '.docusaurus/test', DOCUSAURUS_NO_PERSISTENT_CACHE: '1' };
    expect(await docusaurus(REPO, ['build', '--out-dir', outDir], apart)).toMatchObject({ code: 0 });
    [browser, origin] = await Promise.all([launchBrowser(), host(outDir)]);
    ({ recipes } = await (await fetch(`${origin}/recipes.json`)).json());
  });
  afterAll(() => browser?.close());

  async function copy(page, name) {
    await page.getByRole('button', { name: `Copy ${name}` }).click();
    return page.evaluate(() => navigator.clipboard.readText());
  }

  test('ran every recipe live, and shows the real output', async () => {
    expect(new Set(recipes.map(({ status }) => status))).toEqual(new Set(['ran-live']));
    const [saved] = recipes.find(({ url }) => url.endsWith(RECIPE)).run;
    expect(await (await open(RECIPE)).locator('main').innerText()).toContain(saved.output.artifact_key);
  });

  test('filters the gallery by search, tag and pack, and keeps them in the address', async () => {
    const page = await open('/cookbook');
    const shown = () => page.locator('main li h2').allInnerTexts();
    const titles = (list) => list.map(({ title }) => title);
    const tagged = recipes.filter(({ tags }) => tags.includes('audit'));
    const storing = tagged.filter(({ steps }) => steps.some(({ pack }) => pack === 'artifact.put'));
    expect(await shown()).toEqual(titles(recipes));

    await page.getByRole('button', { name: 'audit', exact: true }).press('Enter');
    await expect.poll(shown).toEqual(titles(tagged));
    await page.getByLabel('Filter by pack').selectOption('artifact.put');
    await expect.poll(shown).toEqual(titles(storing));
    await page.getByLabel('Search recipes').pressSequentially('SIX claimed');
    await expect.poll(shown).toEqual([expect.stringContaining('claimed six artifacts')]);
    expect(new URL(page.url()).search).toBe('?tag=audit&pack=artifact.put&q=SIX+claimed');

    await page.reload();
    await expect.poll(shown, { timeout: 30_000 }).toHaveLength(1);
    await page.getByRole('button', { name: 'Clear filters' }).click();
    await expect.poll(shown).toEqual(titles(recipes));
    expect(page.problems).toEqual([]);
  });

  describe('after an input is edited', () => {
    let page, port;
    const post = async (path, body) => {
      const headers = { 'content-type': 'application/json' };
      return (await fetch(`http://127.0.0.1:${port}/api/v1/${path}`, { method: 'POST', headers, body })).json();
    };

    beforeAll(async () => {
      port = await freePort();
      const server = start([BIN, 'serve', '--http', `${port}`], createProject());
      page = await open(RECIPE);
      await page.getByLabel('note', { exact: true }).fill(AWKWARD);
      await server.printed(`${port}`);
    });

    test('the prompt and the MCP call hold it', async () => {
      expect(await copy(page, 'the prompt')).toContain(AWKWARD);
      expect(JSON.parse(await copy(page, 'the MCP call of step save'))).toMatchObject({
        method: 'tools/call',
        params: { name: 'artifact.put', arguments: { content: AWKWARD } },
      });
    });

    test('the curl commands succeed in a shell, the second with the answer of the first', async () => {
      const runCopied = async (step) => {
        const command = await copy(page, `the curl command of step ${step}`);
        expect(command).toContain('http://127.0.0.1:8787/api/v1/packs/');
        return (await run('sh', ['-c', command.replace('8787', port)], { env: { NO_PROXY: '127.0.0.1' } })).stdout;
      };
      await page.getByRole('tab', { name: 'curl' }).click();
      const answer = await runCopied('save');
      const key = JSON.stringify({ artifact_key: JSON.parse(answer).artifact_key });
      expect(await post('packs/artifact.get', key)).toMatchObject({ content: AWKWARD });

      await page.getByRole('tabpanel').getByLabel('Answer of save').fill(answer);
      expect(JSON.parse(await runCopied('audit'))).toMatchObject({ all_present: true });
    });

    test('the pipeline JSON is one that the server stores', async () => {
      await page.getByRole('tab', { name: 'Pipeline JSON' }).click();
      expect(await post('pipelines', await copy(page, 'the pipeline JSON'))).toMatchObject({
        id: expect.any(String),
        inputs: { note: { default: AWKWARD } },
      });
    });
  });

  test.each(PAGES)('%s has no serious violation, light and wide or dark and narrow', async (path) => {
    for (const [colorScheme, width] of [
      ['light', 1280],
      ['dark', 375],
    ]) {
      const page = await open(path, { colorScheme, viewport: { width, height: 800 } });
      expect(await page.locator('html').getAttribute('data-theme')).toBe(colorScheme);
      await page.addScriptTag({ path: AXE });
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
      const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
      expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      expect(page.problems).toEqual([]);
      await page.close();
    }
  });

  test('finds a generated page through the search, and leads from it to the line of source', async () => {
    const page = await open('/search?q=verify_manifest');
    await page.locator('article a[href^="/packs/artifact-verify_manifest"]').first().click();
    await page.getByRole('link', { name: /^src\/registry\/packs\// }).click();
    expect(await page.locator('.theme-code-block-highlighted-line').innerText()).toMatch(/verify_?manifest/i);
  });

  test('has a section for each rule, with its examples', async () => {
    const page = await open('/docs/rules');
    expect(await page.locator('article h2').evaluateAll((all) => all.map(({ id }) => id))).toEqual(
      RULES.map(({ id }) => id),
    );
    const text = await page.locator('article').textContent();
    for (const { examples } of RULES)
      for (const { title } of examples) expect(text).toContain(title.replaceAll('`', ''));
  });
});
