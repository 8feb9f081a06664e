import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { describeInBrowser, launchBrowser } from '../support/browser.js';
import { createProject, REPO } from '../support/project.js';
import { makeDeck } from './support.js';

describeInBrowser('a deck from our own manual', () => {
  test('answers the arrow keys, goes forward on Space, fits its slides, and loads nothing', async () => {
    const root = createProject();
    cpSync(join(REPO, 'docs'), join(root, 'docs'), { recursive: true });
    const deck = await makeDeck(root, { intent: 'Slide decks from the docs' });
    expect(deck).toMatchObject({ ok: true, warnings: [] });

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    const [requests, complaints] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => complaints.push(message.text())).on('pageerror', (error) => complaints.push(error));
    await page.goto(pathToFileURL(deck.path).href);

    const shown = () =>
      page.$$eval('.slide', (slides) => slides.flatMap((slide, index) => (slide.checkVisibility() ? [index] : [])));
    const overflow = (body) => Math.max(body.scrollHeight - body.clientHeight, body.scrollWidth - body.clientWidth);
    for (let index = 0; index < deck.slides; index += 1) {
      expect(await shown()).toEqual([index]);
      expect(await page.locator('.body:visible').evaluate(overflow)).toBeLessThanOrEqual(1);
      await page.keyboard.press('ArrowRight');
    }
    expect(await shown()).toEqual([deck.slides - 1]);
    await page.keyboard.press('ArrowLeft');
    expect(await shown()).toEqual([deck.slides - 2]);
    await page.getByRole('button', { name: 'Previous slide' }).click();
    expect(await shown()).toEqual([deck.slides - 3]);
    await page.keyboard.press('Space');
    expect(await shown()).toEqual([deck.slides - 2]);
    const printed = (await page.pdf({ preferCSSPageSize: true })).toString('latin1');
    expect(printed.match(/\/Type \/Page\b/g)).toHaveLength(deck.slides);
    expect({ requests, complaints }).toEqual({ requests: [pathToFileURL(deck.path).href], complaints: [] });
  });
});
