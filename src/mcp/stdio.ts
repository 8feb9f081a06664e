import type { Readable } from 'node:stream';
import {
  deserializeMessage,
  serializeMessage,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/client';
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

function parseMessage(line: string): JSONRPCMessage | undefined {
  try {
    return deserializeMessage(line);
  } catch {
    return undefined;
  }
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
    const message = parseMessage(line);
    if (message) transport.onmessage?.(message);
    else fail(`printed something other than MCP on standard output: ${preview(line)}`);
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
