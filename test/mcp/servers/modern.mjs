import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

function createServer() {
  const server = new McpServer({ name: 'pottery', version: '1.0.0' });
  server.registerTool('kiln.fire', { inputSchema: z.object({ heat: z.number() }) }, (input) => ({
    content: [],
    structuredContent: input,
  }));
  return server;
}

serveStdio(createServer, { legacy: 'reject' });
