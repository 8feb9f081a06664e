import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import type { GroundTruth } from '../../catalog/model.js';
import { extractCatalog } from '../index.js';
import { startRuntime } from '../languages/load.js';
import type { Answer, Job, ThreadData } from './protocol.js';

function answerFor(pack: string, truth: GroundTruth): Answer {
  try {
    return { pack, fields: truth.handlerFields(pack) };
  } catch (error) {
    return { error };
  }
}

/** The work of the thread: one catalog, and then the handlers that are asked for. */
export async function serveExtraction(): Promise<void> {
  const { questions, answered } = workerData as ThreadData;
  const [[{ root, files }]] = await Promise.all([once(parentPort!, 'message') as Promise<[Job]>, startRuntime()]);
  const truth = await extractCatalog(root, files);
  parentPort!.postMessage(truth.catalog);
  questions.on('message', (pack: string) => {
    questions.postMessage(answerFor(pack, truth));
    Atomics.add(answered, 0, 1);
    Atomics.notify(answered, 0);
  });
}
