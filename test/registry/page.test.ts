import axe from 'axe-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { describeInBrowser, launchBrowser } from '../support/browser.js';
import { overHttp, SAVE_AND_AUDIT, stalledPipeline } from './support.js';

describeInBrowser('the /pipelines page', () => {
  let browser;
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser?.close());

  async function open(url, options) {
    const page = await browser.newPage(options);
    await page.goto(`${url}/pipelines`);
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    const shows = (...statuses) =>
      expect.poll(() => page.locator('#run .badge').allTextContents(), { timeout: 60_000 }).toEqual(statuses);
    return { page, press, shows };
  }

  it('shows each step advance, and cancels a rerun', async () => {
    const { url, call } = await overHttp();
    const { definition, release } = await stalledPipeline();
    await call('pipeline-create', definition);
    const { page, press, shows } = await open(url);
    await press('Run');
    await shows('running', 'succeeded', 'running', 'pending');
    await page.reload();
    await shows('running', 'succeeded', 'running', 'pending');
    await release();
    await shows('succeeded', 'succeeded', 'succeeded', 'succeeded');
    await press('Rerun');
    await shows('running', 'succeeded', 'running', 'pending');
    await press('Cancel');
    await shows('cancelled', 'succeeded', 'cancelled', 'skipped');
  });

  it.each(['light', 'dark'])('runs a starter with edited inputs, and is accessible in %s', async (colorScheme) => {
    const { url, call } = await overHttp();
    const { page, press, shows } = await open(url, { colorScheme });
    await page.getByRole('link', { name: 'I want proof that my notes were saved' }).click();
    await page.locator('[name=note]').fill('Cone "ten"');
    await press('Run');
    await shows('succeeded', 'succeeded', 'succeeded');
    const [{ artifact_key }] = (await call('artifact.list')).artifacts;
    expect((await call('artifact.get', { artifact_key })).content).toBe('Cone "ten"');
    expect(await page.locator('#run').textContent()).toContain(artifact_key);
    await page.evaluate(axe.source);
    expect((await page.evaluate('axe.run()')).violations.map(({ id }) => id)).toEqual([]);
  });

  it('asks for the token, and shows names and errors as text', async () => {
    const { url, call } = await overHttp({}, { token: 'glaze' });
    const markup = '<img src=x>/';
    await call('pipeline-create', { ...SAVE_AND_AUDIT, name: markup });
    const { page, press, shows } = await open(url);
    await page.getByLabel('Token').fill('glaze');
    await press('Connect');
    await page.locator('[name=filename]').fill(markup);
    await press('Run');
    await shows('failed', 'failed', 'skipped');
    expect(await page.locator('main h2').textContent()).toBe(markup);
    expect(await page.locator('.error').textContent()).toContain(markup);
    expect(await page.locator('img').count()).toBe(0);
  });
});
