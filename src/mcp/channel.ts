import type { Transport } from '@modelcontextprotocol/client';
import { formatBytes, LIMITS } from '../base/limits.js';

/** The server has misbehaved. The message is what it did, to follow "The server". */
export class ServerFault extends Error {
  override name = 'ServerFault';
}

/** One way to reach a server. */
export interface Channel {
  transport: Transport;
  /** Aborts, with a `ServerFault`, when no answer can come any more. */
  broken: AbortSignal;
  stderr(): string;
  close(): Promise<void>;
}

export function replyTooLarge(): ServerFault {
  return new ServerFault(`sent a reply over the limit of ${formatBytes(LIMITS.replyBytes)}`);
}

/** Gives up on the work when its time is over or one of the signals aborts, even if the work ignores its own signal. */
export async function within<T>(
  limit: { seconds: number; key: string },
  signals: AbortSignal[],
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const late = new ServerFault(`did not answer within ${limit.seconds} s (${limit.key})`);
  const timer = setTimeout(() => controller.abort(late), limit.seconds * 1000);
  const forward = (): void => controller.abort(signals.find(({ aborted }) => aborted)?.reason);
  for (const signal of signals) signal.addEventListener('abort', forward);
  try {
    for (const signal of signals) signal.throwIfAborted();
    return await new Promise<T>((resolve, reject) => {
      controller.signal.addEventListener('abort', () => reject(controller.signal.reason));
      work(controller.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    for (const signal of signals) signal.removeEventListener('abort', forward);
  }
}
