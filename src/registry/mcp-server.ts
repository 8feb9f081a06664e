import { setTimeout as sleep } from 'node:timers/promises';
import { ProtocolError, ProtocolErrorCode, Server, type CallToolResult, type Tool } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { LIMITS, MIB } from '../base/limits.js';
import { didYouMean } from '../base/nearest.js';
import { packageVersion } from '../base/package-root.js';
import type { PackResult } from '../pipelines/model.js';
import type { Registry } from './registry.js';

/** A result travels twice, as text and as structure. Past this length the copy would overflow a client's buffer. */
const LONGEST_TEXT_COPY = 4 * MIB;
const LAST_CALLS_MS = 10_000;

function toToolResult(result: PackResult): CallToolResult {
  if (!result.ok) {
    // No structuredContent: older clients hold it to the output schema even when isError is set.
    const text = JSON.stringify({ error: result.error.code, message: result.error.message });
    return { isError: true, content: [{ type: 'text', text }] };
  }
  const json = JSON.stringify(result.output);
  const text = Buffer.byteLength(json) > LONGEST_TEXT_COPY ? 'The result is long: see structuredContent.' : json;
  return { content: [{ type: 'text', text }], structuredContent: result.output };
}

/** Uses the low-level server, because the high-level one answers invalid input in its own words, with no code. */
export function createMcpServer(registry: Registry): Server {
  const server = new Server({ name: 'packdocs', version: packageVersion() }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({ tools: registry.tools as Tool[] }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const [{ name }, names] = [params, registry.tools.map((tool) => tool.name)];
    if (names.includes(name)) return toToolResult(await registry.call(name, params.arguments ?? {}, mcpReq.signal));
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool "${name}".${didYouMean(name, names)}`);
  });
  return server;
}

/** A script may pipe in its requests and close the input at once. Calls under way get a while to be answered. */
class PatientTransport extends StdioServerTransport {
  override async close(): Promise<void> {
    // The timer does not keep the process alive, so it ends with its last call.
    if (process.stdin.readableEnded) await sleep(LAST_CALLS_MS, null, { ref: false });
    await super.close();
  }
}

export function serveOverStdio(registry: Registry, notify: (message: string) => void): void {
  serveStdio(() => createMcpServer(registry), {
    transport: new PatientTransport(process.stdin, process.stdout, { maxBufferSize: LIMITS.stdioMessageBytes }),
    onerror: (error) => notify(`packdocs: ${error.message}`),
  });
}
