import { expect, test } from 'vitest';
import { listCatalog } from '../../src/mcp/index.js';
import { configWith } from '../mcp/support.js';

const serving = (methods, server) =>
  listCatalog(
    configWith(
      `serve({
        initialize: ({ protocolVersion }) => ({
          protocolVersion,
          capabilities: { tools: {}, prompts: {}, resources: {} },
          serverInfo: { name: 'kiln', version: '1' },
        }),
        'tools/list': () => ({ tools: [tool('fire')] }),
        ${methods}
      });`,
      server,
    ),
  );

test('lists prompts, and resources with their templates, over all pages', async () => {
  const catalog = await serving(`
    'prompts/list': () => ({ prompts: [{ name: 'plan', arguments: [{ name: 'clay', required: true }] }, 7] }),
    'resources/list': ({ cursor }) => ({ resources: [{ name: 'log', uri: 'kiln://log/' + (cursor ?? 1) }], nextCursor: cursor ? undefined : '2' }),
    'resources/templates/list': () => ({ resourceTemplates: [{ name: 'shelf', uriTemplate: 'kiln://shelves/{id}' }] }),
  `);
  const input = { type: 'object', properties: { clay: { type: 'string' } }, required: ['clay'] };
  expect(catalog.prompts).toEqual([{ name: 'plan', input, source: null }]);
  expect(catalog.resources.map(({ uri }) => uri)).toEqual(['kiln://log/1', 'kiln://log/2', 'kiln://shelves/{id}']);
  expect(catalog).toMatchObject({ env: null, flags: null, gaps: [{ kind: 'prompts' }] });
});

test('a list that fails is unknown, one with no handler is empty, and the tools stay', async () => {
  const catalog = await serving(`'prompts/list': () => { throw new Error('down'); },`);
  expect(catalog).toMatchObject({ packs: [{ name: 'fire' }], prompts: null, resources: [] });
});
