import type { Readable } from 'node:stream';
import {
  parseJSONRPCMessage,
  serializeMessage,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import { isRecord } from '../base/json.js';
import { LIMITS } from '../base/limits.js';
import { preview } from '../pipelines/expect.js';
import { replyTooLarge, ServerFault, type Channel } from './channel.js';
import { ServerProcess } from './server-process.js';
import type { CommandTarget } from './target.js';

const LINE_FEED = 0x0a;

function readLines(stream: Readable, onLine: (line: string) => void, onTooLong: () => void): void {
  let pending: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    for (let start = 0; start < chunk.length && size <= LIMITS.replyBytes;) {
      const feed = chunk.indexOf(LINE_FEED, start);
      const end = feed < 0 ? chunk.length : feed + 1;
      pending.push(chunk.subarray(start, end));
      size += end - start;
      start = end;
      if (size > LIMITS.replyBytes) onTooLong();
      else if (feed >= 0) {
        onLine(Buffer.concat(pending).toString().trim());
        [pending, size] = [[], 0];
      }
    }
  });
}

/** Throws on junk. Many servers answer a notification, with no id: that breaks the protocol, but harms nothing. */
function parseMessage(line: string): JSONRPCMessage | undefined {
  const value: unknown = JSON.parse(line);
  const isStrayReply = isRecord(value) && value.jsonrpc === '2.0' && value.id == null && !('method' in value);
  return isStrayReply ? undefined : parseJSONRPCMessage(value);
}

/**
 * The client's own stdio transport ends only the first process, hands on variables that the config does not name, and
 * passes over junk in silence, so that a broken server looks like a slow one.
 */
export function openStdio(target: CommandTarget): Channel {
  const server = new ServerProcess(target);
  const broken = new AbortController();
  const fail = (fault: string): void => broken.abort(new ServerFault(fault));
  const transport: Transport = {
    start: async () => {},
    send: async (message) => void server.child.stdin.write(serializeMessage(message)),
    close: async () => {
      await server.stop();
      transport.onclose?.();
    },
  };
  const receive = (line: string): void => {
    if (line === '' || broken.signal.aborted) return;
    try {
      const message = parseMessage(line);
      if (message) transport.onmessage?.(message);
    } catch {
      fail(`printed something other than MCP on standard output: ${preview(line)}`);
    }
  };
  readLines(server.child.stdout, receive, () => broken.abort(replyTooLarge()));
  server.child.on('error', (error: NodeJS.ErrnoException) => {
    fail(`could not be started: ${error.code === 'ENOENT' ? 'there is no such program' : error.message}`);
  });
  // Its last words may still be in the pipes, and what it started may hold them open.
  server.child.on('exit', (code, signal) => {
    void server.stop().then(() => fail(signal ? `was ended by ${signal}` : `exited with code ${code}`));
  });
  return { transport, broken: broken.signal, stderr: () => server.stderr, close: () => transport.close() };
}
