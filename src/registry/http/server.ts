import { once } from 'node:events';
import { createServer } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { Hono } from 'hono';
import { messageOf, PackdocsError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { failureOf } from '../errors.js';
import { createMcpServer } from '../mcp-server.js';
import type { Registry } from '../registry.js';
import { artifactLinkRoutes } from './artifact-links.js';
import { isLoopback, limitBody, requireToken, sameSiteOnly } from './guards.js';
import { hookRoutes } from './hooks.js';
import { pageRoutes } from './page-routes.js';
import { refusal } from './respond.js';
import { restRoutes } from './rest.js';

export interface HttpOptions {
  /** 0 takes any free port. */
  port: number;
  host: string;
  token?: string;
}

export interface HttpServer {
  url: string;
  close(): void;
}

function createApp(registry: Registry, { host, token }: HttpOptions): Hono {
  const mcp = createMcpHandler(() => createMcpServer(registry), { maxRequestBodySize: LIMITS.httpBodyBytes });
  const links = artifactLinkRoutes(registry);
  // A guard covers only the routes that follow it.
  const app = new Hono({ strict: false })
    .route('/', hookRoutes(registry))
    .use(sameSiteOnly(host))
    .route('/', pageRoutes())
    .route('/', links.opening);
  if (token) app.use(requireToken(token));
  return app
    .use(limitBody)
    .all('/mcp', ({ req }) => mcp.fetch(req.raw))
    .route('/api/v1', restRoutes(registry))
    .route('/api/v1', links.issuing)
    .notFound(({ req }) => refusal('not_found', `There is no route ${req.method} ${req.path}.`))
    .onError((error) => refusal(failureOf(error).code, error.message));
}

/** Serves MCP, REST, webhooks and the pipelines page. Throws a `PackdocsError` when it may not listen, or cannot. */
export async function serveOverHttp(registry: Registry, options: HttpOptions): Promise<HttpServer> {
  const { port, host, token } = options;
  if (!isLoopback(host) && !token) {
    throw new PackdocsError(`${host} is not a loopback address, so the server needs a token: set PACKDOCS_TOKEN.`);
  }
  const server = createServer(getRequestListener(createApp(registry, options).fetch));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const isBusy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const reason = isBusy ? 'is in use: choose another, or 0 for any free one' : `cannot be used: ${messageOf(error)}`;
    throw new PackdocsError(`Port ${port} of ${host} ${reason}.`);
  }
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
