// A stdio server with no SDK under it, so that it can send what an SDK would refuse to.
import { createInterface } from 'node:readline';

/** Thrown by a method to answer with a JSON-RPC error. */
export class RpcError extends Error {
  constructor(code, message, data) {
    super(message);
    this.error = { code, message, data };
  }
}

export const text = (value) => ({
  content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }],
});

export const tool = (name, more = {}) => ({
  name,
  inputSchema: { type: 'object' },
  annotations: { readOnlyHint: true },
  ...more,
});

export function serve(methods, protocolVersion = '2025-11-25') {
  const serverInfo = { name: 'bare', version: '1.0.0' };
  const all = { initialize: () => ({ protocolVersion, capabilities: { tools: {} }, serverInfo }), ...methods };
  createInterface({ input: process.stdin }).on('line', async (line) => {
    const { id, method, params = {} } = JSON.parse(line);
    if (id === undefined) return;
    const reply = (body) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...body })}\n`);
    try {
      if (!all[method]) throw new RpcError(-32601, 'Method not found');
      reply({ result: await all[method](params) });
    } catch (failure) {
      reply({ error: failure.error ?? { code: -32603, message: failure.message } });
    }
  });
}

/** Serves tools given as `{ name: handler }`. */
export function serveTools(handlers, { definitions = {}, methods = {} } = {}) {
  serve({
    'tools/list': () => ({ tools: Object.keys(handlers).map((name) => tool(name, definitions[name])) }),
    'tools/call': (params) => handlers[params.name](params.arguments, params),
    ...methods,
  });
}

/** Speaks revision 2026-07-28 only, in which every result says what kind it is and how long it may be cached. */
export function serveModern(methods) {
  const complete = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
  const discover = () => ({ supportedVersions: ['2026-07-28'], capabilities: { tools: {} } });
  const entries = Object.entries({ 'server/discover': discover, ...methods });
  const stamped = entries.map(([name, method]) => [name, (params) => ({ ...complete, ...method(params) })]);
  serve({ initialize: undefined, ...Object.fromEntries(stamped) });
}
