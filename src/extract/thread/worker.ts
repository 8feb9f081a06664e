import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { extractCatalog } from '../index.js';
import { startRuntime } from '../languages/load.js';
import type { Answer, Job, ThreadData } from './protocol.js';

const { questions, answered } = workerData as ThreadData;
const [[{ root, files }]] = await Promise.all([once(parentPort!, 'message') as Promise<[Job]>, startRuntime()]);
const truth = await extractCatalog(root, files);
parentPort!.postMessage(truth.catalog);

function answerFor(pack: string): Answer {
  try {
    return { pack, fields: truth.handlerFields(pack) };
  } catch (error) {
    return { error };
  }
}

questions.on('message', (pack: string) => {
  questions.postMessage(answerFor(pack));
  Atomics.add(answered, 0, 1);
  Atomics.notify(answered, 0);
});
