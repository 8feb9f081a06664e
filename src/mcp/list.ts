import { isDeepStrictEqual } from 'node:util';
import { ProtocolError, type Client, type RequestOptions, type Transport } from '@modelcontextprotocol/client';
import * as z from 'zod';
import { isRecord } from '../base/json.js';
import { LIMITS } from '../base/limits.js';
import type { ListedOffers } from '../catalog/offers-list.js';
import { ServerFault } from './channel.js';

/** The key under which each request's result holds its list. */
const LISTS = {
  'tools/list': 'tools',
  'prompts/list': 'prompts',
  'resources/list': 'resources',
  'resources/templates/list': 'resourceTemplates',
} as const;
type Method = keyof typeof LISTS;

const METHOD_NOT_FOUND = -32601;
const UNCHECKED_ITEMS = 'packdocs/items';
const pageSchema = z.looseObject({
  [UNCHECKED_ITEMS]: z.array(z.unknown()).optional(),
  nextCursor: z.string().nullish(),
});

/** The client rejects a whole page for one malformed item, so the items are carried past it under another key. */
function carryPastClient(key: string, transport: Transport): () => void {
  const deliver = transport.onmessage;
  transport.onmessage = (message, extra) => {
    if ('result' in message && isRecord(message.result) && Array.isArray(message.result[key])) {
      Object.assign(message.result, { [UNCHECKED_ITEMS]: message.result[key], [key]: [] });
    }
    deliver?.(message, extra);
  };
  return () => (transport.onmessage = deliver);
}

async function readPages(method: Method, client: Client, options: RequestOptions): Promise<unknown[][]> {
  const things = LISTS[method];
  const pages: unknown[][] = [];
  const seen = new Set<string>();
  for (let cursor: string | undefined; pages.length < LIMITS.toolPages;) {
    const page = await client.request({ method, params: { cursor } }, pageSchema, options);
    const items = page[UNCHECKED_ITEMS];
    if (!items) throw new ServerFault(`answered ${method} without a list of ${things}`);
    // An empty cursor is a valid one. Some servers write it for "no more", and take it to mean the first page.
    if (cursor === '' && isDeepStrictEqual(items, pages[0])) return pages;
    pages.push(items);
    if (page.nextCursor == null) return pages;
    if (seen.has(page.nextCursor))
      throw new ServerFault(`lists only some of its ${things}: its pages go round in a circle`);
    cursor = page.nextCursor;
    seen.add(cursor);
  }
  throw new ServerFault(`lists more pages of ${things} than the limit of ${LIMITS.toolPages}`);
}

/** Every item of every page, as it was sent. A list that cannot be read to its end is an error, never a short list. */
async function listAll(
  method: Method,
  client: Client,
  transport: Transport,
  options: RequestOptions,
): Promise<unknown[]> {
  const restore = carryPastClient(LISTS[method], transport);
  try {
    return (await readPages(method, client, options)).flat();
  } finally {
    restore();
  }
}

export const listTools = (client: Client, transport: Transport, options: RequestOptions): Promise<unknown[]> =>
  listAll('tools/list', client, transport, options);

/** A list that fails, or does not come in time, is left unknown: the tools can be checked without it. */
export async function listOffers(client: Client, transport: Transport, seconds: number): Promise<ListedOffers> {
  const options = { signal: AbortSignal.timeout(seconds * 1000), timeout: seconds * 1000 };
  const list = (method: Method): Promise<unknown[] | undefined> =>
    listAll(method, client, transport, options).catch((error: unknown) =>
      error instanceof ProtocolError && error.code === METHOD_NOT_FOUND ? [] : undefined,
    );
  const offered = client.getServerCapabilities() ?? {};
  const prompts = offered.prompts ? await list('prompts/list') : [];
  const fixed = offered.resources ? await list('resources/list') : [];
  const templates = offered.resources ? await list('resources/templates/list') : [];
  return { prompts, resources: fixed && templates && [...fixed, ...templates] };
}
