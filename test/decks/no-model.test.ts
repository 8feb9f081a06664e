import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inlineConfig } from '../../src/config/load.js';
import { critiqueDeck } from '../../src/decks/critique.js';
import { attributeOf, parseHtml, slidesIn, textOf } from '../../src/decks/html.js';
import { Registry } from '../../src/registry/registry.js';
import { createProject, packdocs, writeFiles } from '../support/project.js';
import { deckIn, DOCS, makeDeck, scriptedEndpoint, slidesOf } from './support.js';

const slidesAsRead = (html) =>
  slidesIn(parseHtml(html)).map(
    (slide) => `${attributeOf(slide, 'data-type')}: ${textOf(slide).replace(/\s+/g, ' ').trim()}`,
  );
const kindsOf = (html) => slidesAsRead(html).map((slide) => slide.split(':')[0]);
const skill = (grammar, more = '') => `---\r\nslides: ${JSON.stringify(grammar)}\r\n${more}---\r\nBe brief.\r\n`;

describe('the producer', () => {
  test("arranges the docs' own words, and each slide cites its page", async () => {
    const root = createProject(DOCS);
    expect(await makeDeck(root)).toMatchObject({ ok: true, warnings: [] });
    const html = deckIn(root);
    const slides = slidesAsRead(html);
    expect(kindsOf(html)).toEqual([
      'title',
      'agenda',
      'statement',
      'bullets',
      'steps',
      'table',
      'code',
      'statement',
      'closing',
    ]);
    expect(slides.filter((slide) => !slide.endsWith('Source: docs/kiln.md'))).toEqual([]);
    expect(slides[7]).toContain('Cooling The door stays shut until the pots are cool. Ask kiln.fire first. Source');
    expect(html).toContain('&lt;script&gt;alert(1)');
    expect(html).not.toMatch(/<script>alert|clay\.example|kiln\.png|sponge/);
  });

  test('says so when it shows only part of a table', async () => {
    const rows = Array.from({ length: 40 }, (_, index) => `| Shelf ${index} | Full |\n`).join('');
    const root = createProject({
      'docs/kiln.md': `${DOCS['docs/kiln.md']}\n## Shelves\n\n| Shelf | State |\n|-|-|\n${rows}`,
    });
    await makeDeck(root);
    expect(deckIn(root)).toMatch(/The first \d of 40 rows\./);
  });

  test('refuses to pad', async () => {
    const root = createProject(DOCS);
    await expect(makeDeck(root, { intent: 'glaze' })).rejects.toThrow(
      'too little material on "glaze": it fills 1 slide',
    );
    await expect(makeDeck(root, { intent: 'Pots and pans of medieval kitchens' })).rejects.toThrow('it fills 0 slides');
    expect(existsSync(join(root, 'output'))).toBe(false);
  });

  test('refuses an intent of which the docs have only one word', async () => {
    const root = createProject(DOCS);
    for (const intent of ['Baking pizza in a kiln', 'Pizza kilns']) {
      await expect(makeDeck(root, { intent })).rejects.toThrow('it fills 0 slides');
    }
    expect(await makeDeck(root, { intent: 'How a kiln is fired, for new engineers' })).toMatchObject({ ok: true });
  });

  test('refuses an intent whose other word stands only in passing, on another page', async () => {
    const root = createProject({
      ...DOCS,
      'docs/names.md': '# Names\n\nA name such as `bake_pot` is a verb and a noun.\n',
    });
    await expect(makeDeck(root, { intent: 'Baking pizza in a kiln' })).rejects.toThrow('it fills 0 slides');
  });

  test('reads a page as the gate does, with its partials', async () => {
    const root = createProject({
      'docs/kiln.md': `${DOCS['docs/kiln.md']}\n## Never with the kiln\n\n--8<-- "door.md"\n`,
      'door.md': 'Open the door while the kiln is hot.\n',
    });
    expect(await makeDeck(root)).toMatchObject({ ok: true });
    expect(slidesAsRead(deckIn(root)).at(-2)).toContain('Never with the kiln Open the door while the kiln is hot.');
  });

  test("keeps to the grammar of a project's own skill", async () => {
    const root = createProject({ ...DOCS, 'skills/terse/SKILL.md': skill({ allowed: ['title', 'bullets', 'code'] }) });
    expect(await makeDeck(root, { skill: 'terse' })).toMatchObject({ ok: true });
    expect(kindsOf(deckIn(root))).toEqual(['title', 'bullets', 'bullets', 'code', 'bullets']);
  });
});

describe('the critic', () => {
  const critique = (html) => critiqueDeck(html, inlineConfig(createProject()), 'deck-critic', { intent: 'Firing' });

  test('splits an overfull list, which goes on counting under its lead-in', async () => {
    const root = createProject(DOCS);
    expect(await makeDeck(root, { critique: true })).toMatchObject({ ok: true, slides: 10, warnings: [] });
    const [first, second] = slidesAsRead(deckIn(root)).slice(4);
    expect(first).toMatch(
      /^steps: Firing the kiln Stages The controller .* Stage 4 holds the heat steady. Source: docs/,
    );
    expect(second).toMatch(
      /^steps: Firing the kiln Stages The controller runs through these: Stage 5 .* Stage 9 holds the heat steady. Source: docs/,
    );
    expect(deckIn(root)).toContain('<ol start="5">');
  });

  test("repeats a split table's head, and loses no row", async () => {
    const rows = Array.from({ length: 20 }, (_, index) => `<tr><td>Row ${index}</td></tr>`);
    const table = `<table><thead><tr><th>Shelf</th></tr></thead>${rows.join('')}</table>`;
    const { html } = await critique(`<section class="slide" data-type="table"><h2>Shelves</h2>${table}</section>`);
    expect(html.match(/<h2>Shelves<\/h2><table><thead>/g)).toHaveLength(3);
    expect(html.match(/<tr><td>.*?<\/tr>/g)).toEqual(rows);
  });

  test('leaves a sound deck byte for byte', async () => {
    expect(await critique(slidesOf())).toEqual({ html: slidesOf(), patches: 0, warnings: [] });
  });

  test('that is missing is a warning, and one that is broken an error', async () => {
    const own = skill({ allowed: ['title', 'bullets', 'code'] }, 'critic: stern\r\n');
    const root = createProject({ ...DOCS, 'skills/own.md': own });
    const { ok, warnings } = await makeDeck(root, { skill: 'own', critique: true });
    expect([ok, warnings[0]]).toEqual([true, 'There is no critic skill "stern", so the deck was not critiqued.']);
    writeFiles(root, { 'skills/stern.md': '---\n[\n---\n' });
    await expect(makeDeck(root, { skill: 'own', critique: true })).rejects.toThrow(/skills\/stern.md:\d: The YAML/);
  });
});

test.for([
  [{ name: '../up' }, 'is not a valid slug'],
  [{ name: 'Firing' }, 'is not a valid slug'],
  [{ intent: ' ' }, 'The intent is empty'],
  [{ config: { docs: 'manual/*.md' } }, 'No docs match manual/*.md'],
  [{ skill: '../docs/kiln' }, 'There is no skill "../docs/kiln"'],
  [{ skill: 'deck-critic' }, 'A producer skill needs "slides"'],
  [{ skill: 'bad' }, 'skills/bad.md:2: "slides.allowed" is not valid'],
  [{ config: { decks: { model: { url: 'http://127.0.0.1/v1', name: 'm', keyEnv: 'UNSET_KEY' } } } }, 'set UNSET_KEY'],
])('preflight refuses %j and touches nothing', async ([request, message]) => {
  const root = createProject({ ...DOCS, 'skills/bad.md': skill({ allowed: 'title' }) });
  await expect(makeDeck(root, request)).rejects.toThrow(message);
  expect(readdirSync(root).sort()).toEqual(['docs', 'skills']);
});

test('the command works with docs alone, and never loses a deck', async () => {
  const root = createProject(DOCS);
  const deckNew = (intent, ...options) => packdocs(root, ['deck', 'new', 'firing', intent, ...options]);
  expect(await deckNew('The kiln')).toMatchObject({ code: 0, stdout: 'output/decks/firing/index.html\n' });
  const first = deckIn(root);
  expect(await deckNew('Firing')).toMatchObject({ code: 2, stderr: expect.stringContaining('Pass -y') });
  expect(await deckNew('glaze', '-y')).toMatchObject({ code: 1, stderr: expect.stringContaining('too little') });
  writeFiles(root, { 'skills/charts.md': skill({ allowed: ['title', 'bullets', 'code'], required: ['chart'] }) });
  expect(await deckNew('Firing', '-y', '--skill', 'charts')).toMatchObject({
    code: 1,
    stdout: 'output/decks/firing.failed/index.html\n',
    stderr: expect.stringContaining('error: No slide is of the required kind "chart".'),
  });
  expect(deckIn(root)).toBe(first);

  for (const intent of ['Second firing', 'Third firing']) await makeDeck(root, { intent });
  expect(readdirSync(join(root, 'output/decks')).sort()).toEqual(['firing', 'firing.1', 'firing.2', 'firing.failed']);
  expect(deckIn(root, 'firing.1')).toBe(first);
  expect(deckIn(root, 'firing.2')).toContain('Second firing');
  expect(readdirSync(root).sort()).toEqual(['docs', 'output', 'skills']);
});

describe('the packs', () => {
  test('chain by key, and offline they ask no model and write only under the data folder', async () => {
    const [root, data] = [createProject(DOCS), createProject()];
    const endpoint = await scriptedEndpoint();
    const registry = new Registry(inlineConfig(root, endpoint.config), { data, offline: true });
    const produced = await registry.call('deck.produce', { intent: 'Firing the kiln' });
    const critiqued = await registry.call('deck.critique', { artifact_key: produced.output.artifact_key });
    const validated = await registry.call('deck.validate', { artifact_key: critiqued.output.artifact_key });
    expect([produced.output.slides, critiqued.output.patches]).toEqual([9, 1]);
    expect(validated.output).toEqual({ ok: true, slides: 10, errors: [], warnings: [] });
    expect([endpoint.requests, readdirSync(root)]).toEqual([[], ['docs']]);
  });

  test.for([
    ['deck.validate', { html: '' }, { ok: true, output: { ok: false, slides: 0 } }],
    ['deck.validate', {}, { error: { code: 'invalid_input' } }],
    ['deck.validate', { html: '', artifact_key: 'decks/a' }, { error: { code: 'invalid_input' } }],
    ['deck.validate', { artifact_key: 'decks/a' }, { error: { code: 'not_found' } }],
    ['deck.produce', { intent: 'kiln', skill: 'none' }, { error: { code: 'invalid_input' } }],
    ['deck.produce', { intent: 'glaze' }, { error: { code: 'deck_failed' } }],
  ])('%s %j', async ([pack, input, result]) => {
    expect(await new Registry(inlineConfig(createProject(DOCS)), {}).call(pack, input)).toMatchObject(result);
  });
});
