import { constants } from 'node:os';
import { InvalidArgumentError, type Command } from 'commander';
import { PackdocsError } from '../base/errors.js';
import { notify, projectCommand, type ProjectOptions } from './options.js';

interface ServeOptions extends ProjectOptions {
  http?: number;
  host?: string;
  data?: string;
  offline?: boolean;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('A port is a number up to 65535.');
  return Number(text);
}

/** A second signal finds no handler, and ends the process at once. */
function exitOnSignal(cleanUp: () => Promise<void>): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => cleanUp().finally(() => process.exit(128 + constants.signals[signal])));
  }
}

async function serve({ http: port, host, ...options }: ServeOptions): Promise<void> {
  if (host !== undefined && port === undefined) throw new PackdocsError('--host needs --http.');
  const { openRegistry } = await import('../registry/registry.js');
  const registry = await openRegistry({ ...options, notify });
  exitOnSignal(() => registry.close());
  if (port === undefined) {
    const { serveOverStdio } = await import('../registry/mcp-server.js');
    return serveOverStdio(registry, notify);
  }
  const { serveOverHttp } = await import('../registry/http/server.js');
  const { url } = await serveOverHttp(registry, { port, host: host ?? '127.0.0.1', token: process.env.PACKDOCS_TOKEN });
  notify(`Listening on ${url} with MCP at /mcp, REST at /api/v1 and a page at /pipelines`);
}

export function addServeCommand(program: Command): void {
  projectCommand(program, 'serve')
    .description('serve the bundled registry over MCP, on standard input and output by default')
    .option('--http <port>', 'serve MCP, REST and the pipelines page over HTTP instead', parsePort)
    .option('--host <address>', 'the address to bind (default: 127.0.0.1); any but loopback needs PACKDOCS_TOKEN')
    .option('--data <dir>', 'where artifacts, clones and pipelines are kept (default: .packdocs in the root)')
    .option('--offline', 'clone local paths only, use no model, and write only under --data')
    .action(serve);
}
