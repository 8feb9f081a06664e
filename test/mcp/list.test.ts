import { afterEach, describe, expect, test, vi } from 'vitest';
import { listCatalog } from '../../src/mcp/index.js';
import { createMask } from '../../src/mcp/secrets.js';
import { configWith } from './support.js';

const names = ({ packs }) => packs.map(({ name }) => name);
afterEach(() => vi.unstubAllEnvs());

/** Pages by cursor, each as `[tool, next cursor]`. A request with no cursor gets `first`. */
const paged = (pages) =>
  configWith(`const pages = ${JSON.stringify(pages)};
    serve({ 'tools/list': ({ cursor = 'first' }) => ({ tools: [tool(pages[cursor][0])], nextCursor: pages[cursor][1] }) });`);

describe('paging', () => {
  test('follows an empty cursor', async () => {
    expect(names(await listCatalog(paged({ first: ['a', ''], '': ['b', 'c'], c: ['c'] })))).toEqual(['a', 'b', 'c']);
  });

  test('ends where an empty cursor leads back to the first page', async () => {
    expect(names(await listCatalog(paged({ first: ['a', 'b'], b: ['b', ''], '': ['a', 'b'] })))).toEqual(['a', 'b']);
  });

  test('reads more pages than the client would', async () => {
    const pages = Array.from({ length: 100 }, (_, page) => [
      page || 'first',
      [`t${page}`, page < 99 ? `${page + 1}` : null],
    ]);
    expect((await listCatalog(paged(Object.fromEntries(pages)))).packs).toHaveLength(100);
  });

  test.each([
    [{ first: ['a', 'b'], b: ['b', 'b'] }, 'lists only some of its tools'],
    [{ first: ['a', 'lost'] }, 'answered with the error -32603'],
  ])('refuses a list that cannot be read to its end: %j', async (pages, message) => {
    await expect(listCatalog(paged(pages))).rejects.toThrow(message);
  });

  test('refuses an endless list', async () => {
    const endless = `serve({ 'tools/list': ({ cursor = '' }) => ({ tools: [], nextCursor: cursor + 'x' }) })`;
    await expect(listCatalog(configWith(endless))).rejects.toThrow('than the limit of 1000');
  });
});

test.each(['serve', 'serveModern'])('a malformed tool is reported and hides no other (%s)', async (serve) => {
  const tools = `[tool('good'), tool('bad', { inputSchema: 'none' }), { description: 'nameless' }]`;
  const catalog = await listCatalog(configWith(`${serve}({ 'tools/list': () => ({ tools: ${tools} }) })`));
  expect(names(catalog)).toEqual(['bad', 'good']);
  expect(catalog.unresolved.map(({ reason }) => reason)).toEqual([
    'the inputSchema of bad is not an object',
    'tool 3 of the list has no name',
  ]);
});

test('an answer to a notification is not junk', async () => {
  const stray = JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32601, message: 'Method not found' } });
  expect(names(await listCatalog(configWith(`console.log('${stray}'); serveTools({ a: text })`)))).toEqual(['a']);
});

describe('variables', () => {
  const telling = (value) =>
    `serve({ 'tools/list': () => ({ tools: [tool('a', { description: JSON.stringify(${value}) })] }) })`;
  const told = async (config) => JSON.parse((await listCatalog(config)).packs[0].description);

  test('the server runs in the root, with PATH and the variables that the config names', async () => {
    vi.stubEnv('KILN_OTHER', 'not for the server');
    const config = configWith(telling('[process.cwd(), process.env]'), { env: { HEAT: 900, HUE: '${KILN_HUE:-red}' } });
    expect(await told(config)).toEqual([config.root, { PATH: process.env.PATH, HEAT: '900', HUE: 'red' }]);
  });

  test('a variable that is not set is named', async () => {
    await expect(listCatalog(configWith('', { env: { KEY: '${KILN_UNSET}' } }))).rejects.toThrow(
      '"server.env.KEY" reads the variable KILN_UNSET, which is not set.',
    );
  });

  test('a secret reaches the server, but not the catalog', async () => {
    vi.stubEnv('KILN_TOKEN', 'sec"ret/4711');
    const server = { command: ['node', 'server.mjs', '--token=${KILN_TOKEN}'], env: { API_KEY: 'typed-into-config' } };
    const config = configWith(telling('[process.argv[2], process.argv[2].length, process.env.API_KEY]'), server);
    expect(await told(config)).toEqual(['--token=${KILN_TOKEN}', 20, '${API_KEY}']);
  });

  test('a secret is masked in the standard error of a server that dies', async () => {
    vi.stubEnv('KILN_TOKEN', 'secret-4711');
    const config = configWith('console.error("bad key", process.env.KEY); process.exit(1)', {
      env: { KEY: '${KILN_TOKEN}' },
    });
    await expect(listCatalog(config)).rejects.toThrow(/\| bad key \$\{KILN_TOKEN\}$/);
  });

  test('a short secret is masked only as a word of its own', () => {
    expect(createMask([{ name: 'KEY', value: 'test' }])('run_tests, key=test')).toBe('run_tests, key=${KEY}');
  });

  test('a secret is masked when it is encoded, cut short or a key', () => {
    const mask = createMask([{ name: 'KEY', value: 'a+b/c 4711' }]);
    expect(mask({ 'a+b/c 4711': ['a%2Bb%2Fc%204711', btoa('a+b/c 4711'), 'is "a+b/c 4…', 'a…'] })).toEqual({
      '${KEY}': ['${KEY}', '${KEY}', 'is "${KEY}…', 'a…'],
    });
  });
});
