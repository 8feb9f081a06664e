import { parentPort, workerData } from 'node:worker_threads';
import { extractCatalog } from '../index.js';
import type { Answer, ThreadData } from './protocol.js';

const { root, files, questions, answered } = workerData as ThreadData;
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
