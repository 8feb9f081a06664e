import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser, launchBrowser } from '../support/browser.js';
import { CONFIG, POTTERY, recipe, serverSource } from './pottery-site.js';
import { createSite, DOCUSAURUS, freePort, openPage, RSPACK, start } from './support.js';

const soon = (read) => expect.poll(read, { timeout: 90_000, interval: 250 });

describeInBrowser('the dev server', () => {
  let site, server, browser, origin, home;

  beforeAll(async () => {
    site = createSite({ ...POTTERY, 'docs/guide.md': '# Guide\n\nThe registry has 7 packs.\n' }, { config: RSPACK });
    const port = await freePort();
    origin = `http://127.0.0.1:${port}`;
    server = start([DOCUSAURUS, 'start', '--no-open', '--host', '127.0.0.1', '--port', `${port}`], site.siteDir);
    browser = await launchBrowser();
    await server.printed(/compiled/i);
    home = await openPage(browser, origin);
  });
  afterAll(() => browser?.close());

  const textOf =
    (page, part = 'main') =>
    () =>
      page.locator(part).innerText({ timeout: 1000 });

  test('warns of drift and serves the site all the same', async () => {
    expect(server.log).toMatch(/docs\/guide\.md:3:\d+ +error +stale-count/);
    expect(server.log).toContain('A build would fail.');
    await soon(textOf(home)).toContain('Total: 2.');
    expect((await (await fetch(`${origin}/catalog.json`)).json()).packs).toHaveLength(2);
  });

  test('follows the source, in a page that is open and did not change', async () => {
    site.write({ 'server.mjs': serverSource({ more: ['glaze.dip'] }) });
    await soon(textOf(home)).toContain('Total: 3.');
  });

  test('follows a recipe', async () => {
    const page = await openPage(browser, `${origin}/cookbook/mug`);
    site.write({ 'cookbook/mug.md': recipe({ title: 'I want a jug', cracked: true }) });
    await soon(textOf(page)).toMatch(/I want a jug\s+Failed/);
  });

  test('says that a compiled server is older than its source, and blames no page for it', async () => {
    const health = await openPage(browser, `${origin}/health`);
    site.write({
      'docs/guide.md': '# Guide\n',
      'compiled.mjs': serverSource(),
      'packdocs.config.yaml': CONFIG.replace('[node, server.mjs]', '[node, compiled.mjs]'),
      'server.mjs': serverSource({ heatField: 'celsius', more: ['glaze.dip'] }),
      'cookbook/mug.md': recipe().replace('heat:', 'celsius:'),
    });
    await soon(textOf(health, 'body')).toMatch(/Stale\. The server is older than its source[^]*Drifted\s+0\b/i);

    site.write({
      'compiled.mjs': serverSource({ heatField: 'celsius', more: ['glaze.dip'] }),
      'docs/guide.md': '# Guide, again\n',
    });
    await soon(textOf(health)).toContain('Ran live');
    expect(await textOf(health, 'body')()).not.toContain('Stale.');
  });

  test('outlasts a broken config, and then follows the files that the new one names', async () => {
    const health = await openPage(browser, `${origin}/health`);
    site.write({ 'packdocs.config.yaml': 'sorce: []\n' });
    await soon(textOf(health, 'body')).toMatch(/Stale\. The check cannot be done.*Unknown key "sorce"/);
    expect(await textOf(home)()).toContain('Total: 3.');

    site.write({ 'packdocs.config.yaml': CONFIG.replaceAll('server.mjs', 'moved.mjs'), 'moved.mjs': serverSource() });
    await soon(textOf(home)).toContain('Total: 2.');
    site.write({ 'moved.mjs': serverSource({ more: ['glaze.dip', 'glaze.spray'] }) });
    await soon(textOf(home)).toContain('Total: 4.');
    expect(server.isRunning()).toBe(true);
  });
});
