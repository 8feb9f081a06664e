import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { observing, type Observations } from '../../base/observe.js';
import type { GroundTruth } from '../../catalog/model.js';
import { extractCatalog } from '../index.js';
import { startRuntime } from '../languages/load.js';
import type { Reply, Request } from './protocol.js';

const truths = new Map<number, GroundTruth>();

async function answerTo(request: Request): Promise<unknown> {
  if ('pack' in request) return truths.get(request.of)!.handlerFields(request.pack);
  const truth = await extractCatalog(...request.source);
  truths.set(request.id, truth);
  return truth.catalog;
}

/** The work of the thread: one request after another. */
export async function serveExtraction(): Promise<void> {
  const requests = on(parentPort!, 'message') as AsyncIterable<[Request]>;
  await startRuntime();
  for await (const [request] of requests) {
    const seen: Observations = new Map();
    const answer = await observing(seen, () => answerTo(request));
    parentPort!.postMessage({ id: request.id, answer, seen } satisfies Reply);
  }
}
