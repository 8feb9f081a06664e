import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { RULES } from '../../src/rules/index.js';
import { runAfterInstall } from '../manual/commands.js';
import { describeInBrowser, launchBrowser } from '../support/browser.js';
import { installedClone } from '../support/clone.js';
import { BIN, createProject, REPO } from '../support/project.js';
import { runPython, runShell, runTypeScript, testWithJq, testWithPython } from './copied.js';
import { copy, expectReadable, freePort, host, openPage, start } from './support.js';

const RECIPE = '/cookbook/save-and-prove';
const PAGES = ['/', '/cookbook', RECIPE, '/packs', '/packs/artifact-verify_manifest', '/install', '/health'];
const AWKWARD = `It's "$HOME" \`id\` $(id) \\n \${{ inputs.note }} 陶器\nsecond line!`;

describeInBrowser("this project's site, built by the README's command", () => {
  let browser, origin, recipes;
  const open = (path, options) => openPage(browser, origin + path, options);

  beforeAll(async () => {
    const clone = installedClone();
    // The manual names files of the tests.
    cpSync(join(REPO, 'test'), join(clone, 'test'), { recursive: true });
    // The cache would lie in the node_modules that all tests share.
    const env = { NODE_ENV: 'development', DOCUSAURUS_NO_PERSISTENT_CACHE: '1' };
    const { code, stdout, stderr } = await runAfterInstall('build', clone, env);
    expect(code, stdout + stderr).toBe(0);
    [browser, origin] = await Promise.all([launchBrowser(), host(join(clone, 'build'))]);
    ({ recipes } = await (await fetch(`${origin}/recipes.json`)).json());
  });
  afterAll(() => browser?.close());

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

  test.each([
    ['slides', 'a slide deck'],
    ['git', 'repository'],
    ['saving notes', 'my notes were saved'],
    ['how do I save a file', 'my notes were saved'],
  ])('finds a recipe for %j, in the gallery and in the search of the site', async (question, title) => {
    const query = new URLSearchParams({ q: question });
    const gallery = await open(`/cookbook?${query}`);
    const shown = () => gallery.locator('main li h2').allInnerTexts();
    await expect.poll(async () => (await shown()).length).toBeLessThan(recipes.length / 2);
    expect((await shown()).slice(0, 3).join('\n')).toContain(title);
    await (await open(`/search?${query}`)).locator('article a[href^="/cookbook/"]').first().waitFor();
  });

  test('shows a field that every branch of a union requires as required, and the branches', async () => {
    const page = await open('/packs/content-verify_grounded');
    const row = (name) => page.getByRole('row').filter({ has: page.getByRole('rowheader', { name, exact: true }) });
    expect(await row('expected[].file').innerText()).toContain('required');
    expect(await row('expected[].text').innerText()).not.toContain('required');
    expect(await row('expected').innerText()).toMatch(/\{ file, passage \}\s+\{ file, text \}/);
  });

  test('shows the limits of an input, and lets nothing be copied while it breaks one', async () => {
    const page = await open('/cookbook/find-unsupported-claims');
    const score = page.getByLabel('strictness');
    const copyable = () => page.getByRole('button', { name: /^Copy the/, disabled: false }).count();
    expect(await score.locator('..').innerText()).toMatch(/Maximum\s+1/);
    await score.fill('7');
    expect(await page.locator('main').getByRole('alert').innerText()).toBe('This must be at most 1.');
    expect(await copyable()).toBe(0);
    await score.fill('0.5');
    expect(await copyable()).toBe(2);
    expect(await copy(page, 'the command')).toMatch(/ --input strictness=0\.5$/);
  });

  describe('after an input is edited', () => {
    let page, port;
    const note = () => page.getByLabel('note', { exact: true });
    const copyForm = async (tab, name) => {
      await page.getByRole('tab', { name: tab }).click();
      return copy(page, name);
    };
    const expectSaved = ({ code, stdout, stderr }) => {
      expect(code, stderr).toBe(0);
      expect(stdout).toMatch(new RegExp(`"size": ?${Buffer.byteLength(AWKWARD)}\\b[^]*"all_present": ?true`));
    };

    beforeAll(async () => {
      port = await freePort();
      const server = start([BIN, 'serve', '--http', `${port}`], createProject());
      page = await open(RECIPE);
      await note().fill(AWKWARD);
      await server.printed(`${port}`);
    });

    test('it survives Back and a reload, and the prompt holds it', async () => {
      await page.getByRole('link', { name: 'artifact.put' }).first().click();
      await page.getByRole('heading', { name: 'Side effects' }).waitFor();
      await page.goBack();
      await expect.poll(() => note().inputValue()).toBe(AWKWARD);
      await page.reload();
      await expect.poll(() => note().inputValue(), { timeout: 30_000 }).toBe(AWKWARD);
      expect(await copy(page, 'the prompt')).toContain(AWKWARD);
      expect(page.problems).toEqual([]);
    });

    test('the command, which is the first tab, runs as copied', async () => {
      expectSaved(await runShell(`${await copy(page, 'the command')} --format json`, REPO));
    });

    test('the TypeScript script runs as copied', async () => {
      expectSaved(await runTypeScript(await copyForm('TypeScript', 'the TypeScript script'), REPO));
    });

    testWithPython('the Python script runs as copied', async () => {
      expectSaved(await runPython(await copyForm('Python', 'the Python script'), REPO));
    });

    testWithJq('the curl commands run as copied', async () => {
      const commands = await copyForm('curl', 'the curl commands');
      expect(commands).toContain('http://127.0.0.1:8787/api/v1/packs/');
      expectSaved(await runShell(commands.replace('8787', port), REPO));
    });

    test('the pipeline JSON is one that the server stores', async () => {
      const body = await copyForm('Pipeline JSON', 'the pipeline JSON');
      const headers = { 'content-type': 'application/json' };
      const reply = await fetch(`http://127.0.0.1:${port}/api/v1/pipelines`, { method: 'POST', headers, body });
      expect(await reply.json()).toMatchObject({ id: expect.any(String), inputs: { note: { default: AWKWARD } } });
    });

    test('the examples can be restored', async () => {
      await page.getByRole('button', { name: 'Restore the examples' }).click();
      expect(await note().inputValue()).toBe('Fire the second batch on Monday.');
    });
  });

  test.each(PAGES)('%s is readable', (path) => expectReadable(browser, origin + path));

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
