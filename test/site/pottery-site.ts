/** An MCP server that is both the registry's source and what the recipes run on. */
export const serverSource = ({ heatField = 'heat', more = [] } = {}) => `
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';

const server = new McpServer({ name: 'pottery', version: '1.0.0' });
const reply = (output) => ({ content: [], structuredContent: output });

server.registerTool(
  'clay.mix',
  { inputSchema: { grams: z.number() }, outputSchema: { batch: z.string() }, annotations: { readOnlyHint: true } },
  ({ grams }) => reply({ batch: 'batch-' + grams }),
);
server.registerTool(
  'kiln.fire',
  {
    inputSchema: { batch: z.string(), ${heatField}: z.number() },
    outputSchema: { fired: z.string(), cracked: z.boolean() },
    annotations: { readOnlyHint: true },
  },
  ({ batch }) => reply({ fired: 'fired-' + batch, cracked: false }),
);
${more.map((name) => `server.registerTool('${name}', { inputSchema: {} }, () => reply({}));`).join('\n')}
await server.connect(new StdioServerTransport());
`;

export const recipe = ({ title = 'I want a mug', cracked = false } = {}) => `---
title: ${title}
inputs:
  grams: { type: number, example: 400 }
steps:
  - id: mix
    pack: clay.mix
    input: { grams: '\${{ inputs.grams }}' }
  - id: fire
    pack: kiln.fire
    input:
      batch: \${{ steps.mix.output.batch }}
      heat: 1200
    expect: { cracked: ${cracked} }
---

Let it dry first.
`;

export const CONFIG = `source: [server.mjs]
server: { command: [node, server.mjs] }
docs: ['docs/**/*.md']
reference: generated
cookbook: cookbook
`;

export const POTTERY = {
  'packdocs.config.yaml': CONFIG,
  'server.mjs': serverSource(),
  'cookbook/mug.md': recipe(),
  'docs/index.md': '# The :count[packs] of them\n\nTotal: :count[packs]. Start with :pack[clay.mix].\n',
  'docs/guide.md': '# Guide\n\nKeep the shelf clean.\n',
};
