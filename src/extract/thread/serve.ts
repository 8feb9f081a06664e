import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import type { GroundTruth } from '../../catalog/model.js';
import { extractCatalog } from '../index.js';
import { startRuntime } from '../languages/load.js';
import type { Answer, Job } from './protocol.js';

function answerFor(pack: string, truth: GroundTruth): Answer {
  try {
    return { pack, fields: truth.handlerFields(pack) };
  } catch (error) {
    return { error };
  }
}

/** The work of the thread: a catalog for each job, and then those of its handlers that are asked for. */
export async function serveExtraction(): Promise<void> {
  const jobs = on(parentPort!, 'message') as AsyncIterable<[Job]>;
  await startRuntime();
  for await (const [{ root, files, named, questions, answered }] of jobs) {
    const truth = await extractCatalog(root, files, named);
    parentPort!.postMessage(truth.catalog);
    questions.on('message', (pack: string) => {
      questions.postMessage(answerFor(pack, truth));
      Atomics.add(answered, 0, 1);
      Atomics.notify(answered, 0);
    });
  }
}
