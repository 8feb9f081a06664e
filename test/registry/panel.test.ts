import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { serveOverHttp } from '../../src/registry/http/server.js';
import { describeInBrowser, launchBrowser } from '../support/browser.js';
import { deliver, inProcess, KILN_DOCS, overHttp, SAVE_AND_AUDIT, stalledPipeline } from './support.js';

const TOKEN = '釉薬-é';
const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };
const STATUS_POLL = '**/pipeline-run-status';
const soon = (read) => expect.poll(read, { timeout: 60_000 });

describeInBrowser('the /pipelines page', () => {
  let browser, server, guarded;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchBrowser(), overHttp(KILN_DOCS)]);
    guarded = await serveOverHttp(server.registry, { port: 0, host: '127.0.0.1', token: TOKEN });
  });
  afterAll(() => (guarded?.close(), browser?.close()));

  const save = async (definition) => (await server.call('pipeline-create', definition)).id;
  const runsOf = async (pipeline) => (await server.call('pipeline-run-list', { pipeline, limit: 1000 })).runs;
  const hashOf = (address) => `#${new URLSearchParams(address)}`;

  async function ran(definition = SAVE_AND_AUDIT, inputs = { note: 'x' }) {
    const { id, run_id } = await server.start(definition, inputs);
    await server.finished(run_id);
    return { pipeline: id, run: run_id };
  }

  async function open(address, { url = server.url, ...options } = {}) {
    const page = await browser.newPage(options);
    const crashes = [];
    page.on('pageerror', (error) => crashes.push(error));
    onTestFinished(async () => {
      await page.context().close();
      expect(crashes).toEqual([]);
    });
    await page.goto(`${url}/pipelines${hashOf(address)}`);
    const button = (name) => page.getByRole('button', { name, exact: true });
    const texts = (selector) => page.locator(selector).filter({ visible: true }).allTextContents();
    return {
      page,
      button,
      texts,
      press: (name) => button(name).click(),
      field: (name) => page.getByLabel(name, { exact: true }),
      shows: (...statuses) => soon(() => texts('#run .badge')).toEqual(statuses),
      says: (selector, words) => soon(async () => (await texts(selector)).join('\n')).toContain(words),
      goTo: (next) => page.evaluate((hash) => (location.hash = hash), hashOf(next)),
      /** The server has answered all that a click asked of it. */
      idle: () => page.locator('body:not(.busy)').waitFor(),
      lastInputs: async () => {
        const run_id = new URLSearchParams(new URL(page.url()).hash.slice(1)).get('run');
        return (await server.call('pipeline-run-status', { run_id })).inputs;
      },
      /** Whether its middle is in the window, with nothing on top of it. */
      isInSight: (selector) =>
        page.locator(selector).evaluate((node) => {
          const { x, y, width, height } = node.getBoundingClientRect();
          return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }),
    };
  }

  describe('a run', () => {
    it('shows each step advance, also after a reload, and can be repeated and cancelled', async () => {
      const { definition, release } = await stalledPipeline();
      const { page, press, shows, says } = await open({ pipeline: await save(definition) });
      await press('Run');
      await shows('running', 'succeeded', 'running', 'pending');
      await page.reload();
      await shows('running', 'succeeded', 'running', 'pending');
      await says('#run .cause', 'Started manually');
      await release();
      await shows('succeeded', 'succeeded', 'succeeded', 'succeeded');
      await press('Rerun');
      await shows('running', 'succeeded', 'running', 'pending');
      await says('#run .cause', 'Started as a rerun of run_');
      await press('Cancel');
      await shows('cancelled', 'succeeded', 'cancelled', 'skipped');
    });

    it.each([
      ['a double click', (target) => target.dblclick()],
      [
        'a double click that is slower than the server',
        async (target, { page, idle, button }) => {
          await target.click();
          await idle();
          // The page has changed by now, so the second half may land on any button.
          await button('Run').hover();
          await page.mouse.down({ clickCount: 2 });
          await page.mouse.up({ clickCount: 2 });
        },
      ],
      ['two taps', (target) => target.evaluate((node) => (node.click(), node.click()))],
    ])('is started, cancelled or repeated once by %s', async (_how, twice) => {
      const pipeline = await save((await stalledPipeline()).definition);
      const panel = await open({ pipeline });
      for (const [name, statuses] of [
        ['Run', ['running']],
        ['Cancel', ['cancelled']],
        ['Rerun', ['running', 'cancelled']],
      ]) {
        await twice(panel.button(name), panel);
        await panel.idle();
        await soon(async () => (await runsOf(pipeline)).map(({ status }) => status)).toEqual(statuses);
        await panel.shows(statuses[0], 'succeeded', statuses[0], expect.any(String));
      }
    });

    it.each([
      ['fails', (route) => route.abort()],
      ['is never answered', () => {}],
      ["meets a proxy's error", (route) => route.fulfill({ status: 502, body: '<h1>Bad gateway' })],
    ])('is followed to its end though a poll %s', async (_how, lose) => {
      const { definition, release } = await stalledPipeline();
      const { id, run_id } = await server.start(definition);
      const { page, shows, says, texts } = await open({ pipeline: id, run: run_id });
      await shows('running', 'succeeded', 'running', 'pending');
      await page.route('**/api/**', lose);
      await says('#outage', 'The server does not answer');
      await release();
      await page.route('**/api/**', (route) => route.continue());
      await shows('succeeded', 'succeeded', 'succeeded', 'succeeded');
      await soon(() => texts('#notices p')).toEqual([]);
    });

    it('that was interrupted between steps says so', async () => {
      const other = await inProcess({}, { root: server.root });
      const { id, run_id } = await other.start(SAVE_AND_AUDIT, { note: 'x' });
      await other.registry.close();
      const { shows, says } = await open({ pipeline: id, run: run_id });
      await shows('failed', 'skipped', 'skipped');
      await says('#run .reason', 'its server stopped before step "save"');
    });

    it('whose audit found things missing does not look like a success, here or in the list', async () => {
      const { page, press, shows, says, texts } = await open({ pipeline: 'builtin.catch-invented-artifacts' });
      await press('Run');
      await shows('found problems', 'succeeded', '5 missing');
      await says('.bad-news', 'posts/0002-forum.md');
      await soon(() => texts('#history .badge')).toEqual(['found problems']);
      const colours = await page.$$eval('#run .badge', (nodes) => nodes.map((node) => getComputedStyle(node).color));
      expect(colours.map((colour) => colour === colours[1])).toEqual([false, true, false]);
    });
  });

  describe('a link', () => {
    it("fills the form with its run's inputs, which Run sends as they were", async () => {
      const inputs = { note: { type: 'string', example: 'An example' }, filename: SAVE_AND_AUDIT.inputs.filename };
      const first = await ran({ ...SAVE_AND_AUDIT, inputs }, { note: 'one\r\ntwo', filename: 'a.md' });
      const { run_id } = await server.call('pipeline-run', { id: first.pipeline, inputs: { note: '' } });
      const { field, press, idle, goTo, lastInputs } = await open({ pipeline: first.pipeline });
      const values = () => Promise.all([field('note').inputValue(), field('filename').inputValue()]);
      await soon(values).toEqual(['An example', 'note.md']);
      for (const [run, shown, note] of [
        [first.run, ['one\ntwo', 'a.md'], 'one\r\ntwo'],
        [run_id, ['', 'note.md'], ''],
      ]) {
        await goTo({ ...first, run });
        await soon(values).toEqual(shown);
        await press('Run');
        await idle();
        expect(await lastInputs()).toEqual({ note, filename: shown[1] });
      }
      expect(await runsOf(first.pipeline)).toHaveLength(4);
    });

    it('never shows a run under another pipeline, nor an earlier run for an unknown one', async () => {
      const [mine, other] = [await ran(), await ran({ ...SAVE_AND_AUDIT, name: 'Other' })];
      const { page, says, shows, texts, goTo } = await open({ pipeline: mine.pipeline, run: other.run });
      await says('#problem', 'belongs to "Other"');
      await says('#run', other.run);
      expect([await texts('main h2'), new URL(page.url()).hash]).toEqual([['Other'], hashOf(other)]);
      await goTo({ ...mine, run: 'run_0' });
      await says('#problem', 'The run "run_0" was not found.');
      await says('main h2', 'Save and audit');
      await shows();
      await goTo({ pipeline: 'pipe_0' });
      await says('#problem', 'The pipeline "pipe_0" was not found.');
      expect(await texts('main section')).toEqual([]);
    });

    it('does not draw a late answer over the next one', async () => {
      const [slow, next] = [await ran(), await ran()];
      const { page, says, goTo } = await open({ pipeline: slow.pipeline });
      let hold;
      const held = new Promise((resolve) => (hold = resolve));
      await page.route(STATUS_POLL, hold, { times: 1 });
      await goTo(slow);
      const route = await held;
      await goTo(next);
      await says('#run', next.run);
      await route.continue();
      await page.waitForResponse('**/pipeline-run-list');
      expect(await page.locator('#run').textContent()).toContain(next.run);
    });

    it('opens and repeats the runs of a deleted pipeline, which the list of all runs leads to', async () => {
      const { pipeline } = await ran({ ...SAVE_AND_AUDIT, name: 'Gone' }, { note: 'kept' });
      await server.call('pipeline-delete', { id: pipeline });
      const { page, press, button, field, says, shows, texts, goTo } = await open({});
      await page.getByRole('link', { name: 'All runs' }).click();
      await page.getByRole('link', { name: 'Gone' }).click();
      await says('#pipeline', 'This pipeline has been deleted.');
      expect([await field('note').inputValue(), await button('Run').count()]).toEqual(['kept', 0]);
      await press('Rerun');
      await says('#run .cause', 'rerun');
      await shows('succeeded', 'succeeded', 'succeeded');
      await goTo({ pipeline });
      await soon(() => texts('#history .cause')).toEqual(['Rerun', 'Manual']);
      expect(await texts('#notices p')).toEqual([]);
    });

    it('leads to every run, however old', async () => {
      const { pipeline, run } = await ran(
        { name: 'Many', steps: [{ id: 'list', pack: 'docs.search', input: { query: 'kiln' } }] },
        {},
      );
      for (let count = 1; count < 45; count += 1) await server.call('pipeline-rerun', { run_id: run });
      const { page, press, button, texts, says } = await open({ pipeline });
      for (const count of [20, 40]) {
        await soon(() => page.locator('#history li').count()).toBe(count);
        await press('Older runs');
      }
      await soon(() => texts('#history a')).toEqual((await runsOf(pipeline)).map(({ run_id }) => run_id));
      expect(await button('Older runs').count()).toBe(0);
      await page.getByRole('link', { name: run }).click();
      await says('#run', run);
      await soon(() => page.locator('#history li').count()).toBe(45);
    });
  });

  describe('the form', () => {
    const TYPED = {
      name: 'Typed',
      inputs: {
        cone: { enum: [1, 2, 3] },
        vent: { type: 'boolean', default: false },
        hours: { type: 'integer', description: 'How long it soaks.', minimum: 1 },
        glaze: { type: 'string', default: 'celadon' },
        shelves: { type: 'array', items: { type: 'string' }, default: ['top'] },
        batch: { type: ['string', 'number'], example: '7' },
      },
      steps: [{ id: 'find', pack: 'docs.search', input: { query: '${{ inputs.glaze }}' } }],
    };

    it('shows choices, types and what is required, and a cleared field gives its default', async () => {
      const { field, press, texts, shows, lastInputs } = await open({ pipeline: await save(TYPED) });
      await field('cone').selectOption({ label: '2' });
      expect(await texts('.field .head')).toEqual([
        'conenumberrequired',
        'ventboolean',
        'hoursintegerrequired',
        'glazestring',
        'shelvesstring[]',
        'batchstring | numberrequired',
      ]);
      expect(await field('cone').locator('option').allTextContents()).toEqual(['Choose…', '1', '2', '3']);
      await field('vent').selectOption({ label: 'true' });
      await field('hours').fill('4');
      for (const name of ['glaze', 'shelves']) await field(name).clear();
      expect(await field('glaze').getAttribute('placeholder')).toBe('Default: "celadon"');
      await press('Run');
      await shows('succeeded', 'succeeded');
      expect(await lastInputs()).toEqual({
        cone: 2,
        vent: true,
        hours: 4,
        glaze: 'celadon',
        shelves: ['top'],
        batch: '7',
      });
    });

    it('takes JSON where a pipeline declares no inputs', async () => {
      const { field, press, shows, lastInputs } = await open({ pipeline: await save({ ...TYPED, inputs: undefined }) });
      expect(JSON.parse(await field('inputs').inputValue())).toEqual({ glaze: '' });
      await field('inputs').fill('{"glaze": "ash"}');
      await press('Run');
      await shows('succeeded', 'succeeded');
      expect(await lastInputs()).toEqual({ glaze: 'ash' });
    });

    it('brings each error, and then the run, into sight on a phone', async () => {
      const pipeline = await save(TYPED);
      const { page, field, press, says, shows, texts, isInSight } = await open({ pipeline }, PHONE);
      await field('hours').fill('1.5');
      await press('Run');
      await soon(() => texts('.field .error')).toEqual([
        '"cone" is required.',
        '"hours" must be JSON of type integer.',
      ]);
      expect(await isInSight('.field:has(:focus) .error')).toBe(true);
      await field('cone').selectOption({ label: '1' });
      await field('hours').fill('0');
      await press('Run');
      await says('#problem', 'The input "hours" must be >= 1.');
      expect([await isInSight('#problem'), await runsOf(pipeline)]).toEqual([true, []]);
      await field('hours').fill('1');
      await press('Run');
      await shows('succeeded', 'succeeded');
      expect(await isInSight('#run [role=status]')).toBe(true);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    });

    it.each([
      ['a phone', PHONE],
      ['a low window', { viewport: { width: 1280, height: 500 } }],
    ])('of the chosen pipeline is in sight in %s, as is its place in the list', async (_where, options) => {
      const [before, last] = (await server.call('pipeline-list')).pipelines.slice(-2);
      const { page, says, isInSight } = await open({ pipeline: last.id }, options);
      const inSight = () => Promise.all([isInSight('main h2'), isInSight('nav [aria-current]')]);
      await says('main h2', last.name);
      expect(await inSight()).toEqual([true, true]);
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      await page.getByRole('link', { name: before.name }).click();
      await says('main h2', before.name);
      expect(await inSight()).toEqual([true, true]);
    });
  });

  describe('with a token', () => {
    async function signedIn(address) {
      const panel = await open(address, { url: guarded.url });
      await panel.field('Token').fill(TOKEN);
      await panel.press('Connect');
      return panel;
    }

    it('a wrong one of any characters locks nothing, and the right one outlives a reload', async () => {
      const { page, field, press, says, shows } = await open(await ran(), { url: guarded.url });
      for (const [token, words] of [
        ['пароль🏺', 'That token was refused.'],
        ['a\u0001b', 'no control characters'],
      ]) {
        await field('Token').fill(token);
        await press('Connect');
        await says('#problem', words);
      }
      await page.reload();
      await says('#problem', 'This server needs its token');
      await field('Token').fill(TOKEN);
      await press('Connect');
      await shows('succeeded', 'succeeded', 'succeeded');
      await page.reload();
      await shows('succeeded', 'succeeded', 'succeeded');
    });

    it('an artifact opens in a tab of its own, which has no way to the token', async () => {
      const script = '<script>document.title = opener ?? origin</script>';
      const { page, press } = await signedIn(
        await ran(SAVE_AND_AUDIT, { note: `${script}Céladon 🍵`, filename: 'a #1.html' }),
      );
      const [tab] = await Promise.all([page.context().waitForEvent('page'), press('Open a #1.html')]);
      await tab.getByText('Céladon 🍵').waitFor();
      expect([await tab.title(), tab.url().includes(encodeURIComponent(TOKEN))]).toEqual(['null', false]);
    });

    it('an artifact that a browser cannot show is downloaded', async () => {
      const { page, press } = await signedIn(await ran(SAVE_AND_AUDIT, { note: 'a,b', filename: 'glazes.csv' }));
      const downloaded = new Promise((resolve) => {
        page
          .on('download', resolve)
          .context()
          .on('page', (tab) => tab.on('download', resolve));
      });
      await press('Open glazes.csv');
      expect(readFileSync(await (await downloaded).path(), 'utf8')).toBe('a,b');
    });

    it('names and errors are shown as text', async () => {
      const markup = '<img src=x>/';
      const { page, field, press, shows, texts } = await signedIn({
        pipeline: await save({ ...SAVE_AND_AUDIT, name: markup }),
      });
      for (const name of ['note', 'filename']) await field(name).fill(markup);
      await press('Run');
      await shows('failed', 'failed', 'skipped');
      expect(await texts('main h2, #run .reason, #run .error')).toEqual(Array(3).fill(expect.stringContaining(markup)));
      expect(await page.locator('img').count()).toBe(0);
    });
  });

  describe('triggers', () => {
    it('a schedule is saved with the inputs of the form, starts runs that name it, and is deleted', async () => {
      const pipeline = await save(SAVE_AND_AUDIT);
      const { page, field, press, says, texts } = await open({ pipeline }, { timezoneId: 'Asia/Tokyo' });
      await field('note').fill('Nightly');
      await press('Add a schedule');
      await field('schedule').fill('61 * * * *');
      await press('Save the schedule');
      await says('#problem', 'Invalid value for minute: 61');
      await field('schedule').fill('*/3 * * * * *');
      await press('Save the schedule');
      await says('#triggers', 'in Asia/Tokyo');
      await says('#history .cause', 'Schedule');
      const { triggers } = await server.call('pipeline-trigger-list', { pipeline });
      expect(triggers).toMatchObject([{ inputs: { note: 'Nightly' } }]);
      await page.getByRole('link', { name: 'Last run' }).click();
      await says('#run .cause', `Started by the schedule ${triggers[0].trigger_id}`);
      page.once('dialog', (dialog) => dialog.accept());
      await press('Delete');
      await soon(() => texts('#triggers li')).toEqual([]);
      expect((await server.call('pipeline-trigger-list', { pipeline })).triggers).toEqual([]);
    });

    it("a webhook's secret is shown once and signs a delivery, whose run or fault appears", async () => {
      const { page, field, press, says, texts } = await open({ pipeline: await save(SAVE_AND_AUDIT) });
      await press('Add a webhook');
      await field('events').fill('release, push');
      await field('inputs').fill('{"note": "${{ event.ref }}"}');
      await press('Save the webhook');
      await says('.secret', 'only this once');
      const [address, secret] = await texts('.secret code');
      await deliver(address, { path: '', secret }, {});
      await says('#triggers .error', 'the event has no "ref"');
      await deliver(address, { path: '', secret }, { ref: 'main' }, { 'X-GitHub-Delivery': 'one' });
      await says('#history .cause', 'GitHub push');
      await page.locator('#history a').click();
      await says('#run .cause', 'delivery one');
      await says('#triggers', 'release, push');
      expect([await field('note').inputValue(), (await page.content()).includes(secret)]).toEqual(['main', false]);
    });
  });

  it.each(['light', 'dark'])('is accessible in %s', async (colorScheme) => {
    const pipeline = 'builtin.catch-a-shortened-file';
    await server.call('pipeline-trigger-create', {
      id: pipeline,
      kind: 'github',
      events: ['push'],
      inputs: { content: 'a', sha256: 'b' },
    });
    const { page, field, press, shows, says } = await open({ pipeline }, { colorScheme });
    await press('Run');
    await shows('found problems', 'succeeded', 'succeeded', '1 missing');
    await press('Add a schedule');
    await field('schedule').clear();
    await press('Save the schedule');
    await says('.field .error', 'is required');
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  });
});
