import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { createProject, packdocs } from '../support/project.js';
import { calls, deckIn, DOCS, makeDeck, says, scriptedEndpoint, slidesOf } from './support.js';

const KEY = 'made-up-key-0123456789';
vi.stubEnv('PACKDOCS_MODEL_KEY', KEY);

const write = (path = 'index.html', content = slidesOf()) => ['write_file', { path, content }];
const patch = (find, replace) => ['patch_deck', { find, replace }];
const search = ['docs_search', { query: 'cones' }];
const PRODUCED = [calls(write()), says('Done.')];
const projectWithOldDeck = (files) => createProject({ ...DOCS, 'output/decks/firing/index.html': 'old', ...files });

describe('the producer', () => {
  test('searches, reads and writes through tool calls', async () => {
    const root = createProject(DOCS);
    const endpoint = await scriptedEndpoint(calls(search, ['docs_read', { file: 'docs/glaze.md' }]), ...PRODUCED);
    expect(await makeDeck(root, { config: endpoint.config })).toMatchObject({ ok: true, slides: 8 });
    expect(endpoint.requests[0]).toMatchObject({
      model: 'clay-1',
      authorization: `Bearer ${KEY}`,
      messages: [
        { role: 'system', content: expect.stringContaining('You write a slide deck') },
        { content: 'The brief: Firing the kiln' },
      ],
      tools: ['docs_search', 'docs_read', 'write_file'].map((name) => ({ type: 'function', function: { name } })),
    });
    expect(endpoint.answers(2)).toMatchObject([
      { results: expect.arrayContaining([expect.objectContaining({ heading: 'Cones' })]) },
      { content: DOCS['docs/glaze.md'] },
      { ok: true },
    ]);
    expect(deckIn(root)).toContain(slidesOf());
  });

  test("cannot write outside the deck's folder, nor read outside the docs, and is told of its mistakes", async () => {
    const root = createProject({ ...DOCS, '.env': 'A=1' });
    const paths = ['../index.html', '../../../README.md', join(root, 'index.html'), 'a/../../index.html'];
    const slips = [
      ['docs_read', { file: '.env' }],
      ['shell', {}],
      ['docs_search', '{"query'],
      ['docs_read', {}],
    ];
    const endpoint = await scriptedEndpoint(calls(...paths.map((path) => write(path)), ...slips), ...PRODUCED);
    await makeDeck(root, { config: endpoint.config });
    const reasons = [...paths.map(() => 'Refused'), 'There is no doc', 'There is no tool', 'not valid JSON', 'at file'];
    expect(endpoint.answers(1)).toEqual(reasons.map((reason) => ({ error: expect.stringContaining(reason) })));
    const written = readdirSync(root, { recursive: true }).filter((file) => !/^(docs|\.env)/.test(file));
    expect(written).toEqual(['output', 'output/decks', 'output/decks/firing', 'output/decks/firing/index.html']);
  });

  test.for([
    [false, 80],
    [true, 120],
  ])('with critique %s, stops at %i turns and leaves the old deck', async ([critique, cap]) => {
    const root = projectWithOldDeck();
    const endpoint = await scriptedEndpoint(calls(write()), calls(['docs_read', {}]));
    await expect(makeDeck(root, { config: endpoint.config, critique })).rejects.toThrow(
      `its cap of ${cap} turns. Try a narrower`,
    );
    expect([endpoint.requests.length, deckIn(root)]).toEqual([cap, 'old']);
  });

  test.for([
    ['a text', 'The docs are silent.'],
    [
      'a list of parts',
      [
        { type: 'thinking', text: 'Hm.' },
        { type: 'text', text: 'The docs ' },
        { type: 'text', text: 'are silent.' },
      ],
    ],
  ])('that ends with no file is an error, which quotes %s', async ([, content]) => {
    const endpoint = await scriptedEndpoint(says(content));
    await expect(makeDeck(createProject(DOCS), { config: endpoint.config })).rejects.toThrow(
      /without writing index.html. Try .* It said: "The docs are silent/,
    );
  });
});

describe('the endpoint', () => {
  const limited = { status: 429, headers: { 'retry-after': '0' }, body: { error: { message: 'Slow down' } } };

  test('is asked again after a rate limit', async () => {
    const endpoint = await scriptedEndpoint(limited, ...PRODUCED);
    const onProgress = vi.fn();
    expect(await makeDeck(createProject(DOCS), { config: endpoint.config, onProgress })).toMatchObject({ ok: true });
    expect(endpoint.requests[1]).toEqual(endpoint.requests[0]);
    expect(onProgress).toHaveBeenCalledWith("The model's endpoint answered 429. Trying again in 0 s.");
  });

  test.for([
    ['a rate limit that does not end', limited, 5, /answered 429.*Slow down.*try again later/],
    ['a reply of another shape', { status: 200, body: { choices: [] } }, 1, /is no chat completion/],
    [
      'a reply that is cut off',
      { status: 200, body: { choices: [{ message: {}, finish_reason: 'length' }] } },
      1,
      /tokens/,
    ],
  ])('%s is an error', async ([, reply, attempts, message]) => {
    const endpoint = await scriptedEndpoint(reply);
    await expect(makeDeck(createProject(DOCS), { config: endpoint.config })).rejects.toThrow(message);
    expect(endpoint.requests).toHaveLength(attempts);
  });

  test('that never answers meets the time limit', async () => {
    const { model } = await scriptedEndpoint(null);
    const config = { decks: { model: { ...model, timeoutSeconds: 0.05 } } };
    await expect(makeDeck(createProject(DOCS), { config })).rejects.toThrow('none came in 0.05 s');
  });

  test('cannot echo the key into the output', async () => {
    const { config } = await scriptedEndpoint({ status: 401, body: { error: { message: `Wrong key: ${KEY}` } } });
    const root = createProject({ ...DOCS, 'packdocs.config.json': config });
    const { code, stdout, stderr } = await packdocs(root, ['deck', 'new', 'firing', 'Firing']);
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/Wrong key: \*\*\*.*Check the key in PACKDOCS_MODEL_KEY/);
  });
});

describe('the critic', () => {
  test('starts afresh, and may change layout but not words', async () => {
    const root = createProject(DOCS);
    const edits = [
      patch('Heat 200.', 'Heat 250.'),
      patch('<p>Heat 300.</p>', ''),
      patch('<h2>Part 4</h2>', '<h2>Part four</h2>'),
      patch('</style>', 'h2::after { content: " (wrong)" }</style>'),
    ];
    const restyle = patch('<p>Heat 100.</p>', '<ul>\n<li><b>Heat</b> 100.</li></ul>');
    const endpoint = await scriptedEndpoint(
      calls(search),
      ...PRODUCED,
      calls(...edits, restyle, patch('<p>', '')),
      says('Done.'),
    );
    const { ok, warnings } = await makeDeck(root, { config: endpoint.config, critique: true });
    expect(endpoint.requests[3]).toMatchObject({
      messages: [{ role: 'system' }, { content: expect.stringMatching(/^The brief: Firing the kiln[^]*Heat 700/) }],
      tools: [{ function: { name: 'patch_deck' } }],
    });
    expect([ok, warnings]).toEqual([
      true,
      edits.map(() => expect.stringContaining("dropped: it changes the slides' text")),
    ]);
    expect(endpoint.answers(4).at(-1).error).toBe('"find" matches in 7 places, not in one.');
    expect(deckIn(root)).toContain(slidesOf().replace(restyle[1].find, restyle[1].replace));
    expect(deckIn(root)).not.toContain('(wrong)');
  });

  test('that breaks the deck fails validation, and the old deck stays', async () => {
    const breaks = calls(patch('<style>', '<style>@import "https://fonts.example/a.css";'));
    const { config } = await scriptedEndpoint(...PRODUCED, breaks, says('Done.'));
    const root = projectWithOldDeck({ 'packdocs.config.json': config });
    expect(await packdocs(root, ['deck', 'new', 'firing', 'Firing', '--critique', '-y'])).toMatchObject({
      code: 1,
      stdout: 'output/decks/firing.failed/index.html\n',
      stderr: expect.stringContaining('external reference: https://fonts.example/a.css'),
    });
    expect([deckIn(root), deckIn(root, 'firing.failed')]).toEqual(['old', expect.stringContaining('@import')]);
  });

  test('has 40 turns of its own', async () => {
    const root = projectWithOldDeck();
    const endpoint = await scriptedEndpoint(...PRODUCED, calls(patch('absent', '')));
    await expect(makeDeck(root, { config: endpoint.config, critique: true })).rejects.toThrow(
      'The critic reached its cap of 40',
    );
    expect([endpoint.requests.length, deckIn(root)]).toEqual([42, 'old']);
  });
});
