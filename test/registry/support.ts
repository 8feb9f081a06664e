import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll } from 'vitest';
import { BIN } from '../support/project.js';

const cleanups = [];
afterAll(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));

export async function connectOverStdio(root, args = []) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN, 'serve', '--root', root, ...args],
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  cleanups.push(() => client.close());
  return { client, pid: transport.pid };
}
