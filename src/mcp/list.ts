import { isDeepStrictEqual } from 'node:util';
import type { Client, RequestOptions, Transport } from '@modelcontextprotocol/client';
import * as z from 'zod';
import { isRecord } from '../base/json.js';
import { LIMITS } from '../base/limits.js';
import { ServerFault } from './channel.js';

const UNCHECKED_TOOLS = 'packdocs/tools';
const pageSchema = z.looseObject({
  [UNCHECKED_TOOLS]: z.array(z.unknown()).optional(),
  nextCursor: z.string().nullish(),
});

/** The client rejects a whole page for one malformed tool, so the tools are carried past it under another key. */
function carryToolsPastClient(transport: Transport): () => void {
  const deliver = transport.onmessage;
  transport.onmessage = (message, extra) => {
    if ('result' in message && isRecord(message.result) && Array.isArray(message.result.tools)) {
      Object.assign(message.result, { [UNCHECKED_TOOLS]: message.result.tools, tools: [] });
    }
    deliver?.(message, extra);
  };
  return () => (transport.onmessage = deliver);
}

async function readPages(client: Client, options: RequestOptions): Promise<unknown[][]> {
  const pages: unknown[][] = [];
  const seen = new Set<string>();
  for (let cursor: string | undefined; pages.length < LIMITS.toolPages;) {
    const page = await client.request({ method: 'tools/list', params: { cursor } }, pageSchema, options);
    const tools = page[UNCHECKED_TOOLS];
    if (!tools) throw new ServerFault('answered tools/list without a list of tools');
    // An empty cursor is a valid one. Some servers write it for "no more", and take it to mean the first page.
    if (cursor === '' && isDeepStrictEqual(tools, pages[0])) return pages;
    pages.push(tools);
    if (page.nextCursor == null) return pages;
    if (seen.has(page.nextCursor))
      throw new ServerFault('lists only some of its tools: its pages go round in a circle');
    cursor = page.nextCursor;
    seen.add(cursor);
  }
  throw new ServerFault(`lists more pages of tools than the limit of ${LIMITS.toolPages}`);
}

/** Every tool of every page, as it was sent. A list that cannot be read to its end is an error, never a short list. */
export async function listTools(client: Client, transport: Transport, options: RequestOptions): Promise<unknown[]> {
  const restore = carryToolsPastClient(transport);
  try {
    return (await readPages(client, options)).flat();
  } finally {
    restore();
  }
}
