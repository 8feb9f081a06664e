import { expect, test } from 'vitest';
import { extractCatalog } from '../../src/extract/index.js';
import { check } from '../../src/index.js';
import { extractorOnThread } from '../../src/extract/thread/start.js';
import { createProject, packdocs } from '../support/project.js';

const SERVER = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';

const server = new McpServer({ name: 'pottery', version: '1.0.0' });
server.registerTool('kiln_fire', { inputSchema: { heat: z.number() } }, (input) => fire(input.heat, input.vent));
server.registerTool('kiln_cool', { inputSchema: {} }, ({ minutes }) => cool(minutes));
`;

test('a thread gives the same catalog and handlers, in whatever order they are asked for', async () => {
  const root = createProject({ 'server.ts': SERVER });
  const [here, there] = [await extractCatalog(root, ['server.ts']), await extractorOnThread()(root, ['server.ts'])];
  const packs = ['kiln_cool', 'kiln_sweep', 'kiln_fire', 'kiln_cool'];
  expect(there.catalog).toEqual(here.catalog);
  expect(await Promise.all(packs.map(there.handlerFields))).toEqual(packs.map(here.handlerFields));
  expect((await there.handlerFields('kiln_fire')).reads).toContain('vent');
});

test('the command, which uses the thread, finds what the library does', async () => {
  const root = createProject({
    'packdocs.config.yaml': 'source: server.ts\ndocs: "*.md"\nreference: generated',
    'server.ts': SERVER,
    'tools.md': '## `kiln_fire`\n\nInputs:\n\n- `heat` (number)\n- `vent` (boolean)\n- `fuel` (string)\n',
    'broken.md': '---\ntitle: [\n---\n',
  });
  const { findings: all } = JSON.parse((await packdocs(root, ['check', '--format', 'json'])).stdout);
  expect(all.map(({ rule, severity }) => `${rule} ${severity}`)).toEqual([
    'unreadable-file error',
    'unknown-input warning',
    'unknown-input error',
  ]);
  expect(all).toEqual((await check({ root })).findings);
});
