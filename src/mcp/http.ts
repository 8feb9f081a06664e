import { setTimeout as sleep } from 'node:timers/promises';
import { SSEClientTransport, StreamableHTTPClientTransport, type FetchLike } from '@modelcontextprotocol/client';
import { LIMITS } from '../base/limits.js';
import { replyTooLarge, type Channel } from './channel.js';
import type { UrlTarget } from './target.js';

const FAREWELL_MS = 1000;

/** An event stream carries many replies, so there the count starts again after each blank line. */
function limitReplies(isEventStream: boolean, broken: AbortController): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > LIMITS.replyBytes) {
        broken.abort(replyTooLarge());
        return output.error(broken.signal.reason);
      }
      if (isEventStream && /\n\r?\n/.test(Buffer.from(chunk).toString('latin1'))) size = 0;
      output.enqueue(chunk);
    },
  });
}

function limitedFetch(broken: AbortController): FetchLike {
  return async (url, init) => {
    const response = await fetch(url, init);
    if (!response.body) return response;
    const isEventStream = response.headers.get('content-type')?.includes('text/event-stream') ?? false;
    return new Response(response.body.pipeThrough(limitReplies(isEventStream, broken)), response);
  };
}

export function openHttp({ url, headers }: UrlTarget, kind: 'streamable' | 'sse'): Channel {
  const broken = new AbortController();
  const options = { requestInit: { headers }, fetch: limitedFetch(broken) };
  const transport =
    kind === 'sse' ? new SSEClientTransport(url, options) : new StreamableHTTPClientTransport(url, options);
  const close = async (): Promise<void> => {
    if (transport instanceof StreamableHTTPClientTransport) {
      // Ending the session is a courtesy, which a server may refuse or never answer.
      await Promise.race([transport.terminateSession().catch(() => {}), sleep(FAREWELL_MS, null, { ref: false })]);
    }
    await transport.close();
  };
  return { transport, broken: broken.signal, stderr: () => '', close };
}
