import { once } from 'node:events';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { PackdocsError } from '../../base/errors.js';
import { packagePath } from '../../base/package-root.js';
import type { Catalog, Extractor, GroundTruth, HandlerFields } from '../../catalog/model.js';
import type { Answer, Job } from './protocol.js';

/** The evaluator's budgets end its work long before this. Only a thread that has died takes so long. */
const PATIENCE_MS = 60_000;

/** The asking side of the thread's handlers. Rules are synchronous, so it waits for an answer that is not there yet. */
function handlersOver(port: MessagePort, answered: Int32Array): Pick<GroundTruth, 'handlerFields' | 'prepareHandler'> {
  const asked = new Set<string>();
  const answers = new Map<string, HandlerFields | undefined>();

  function prepareHandler(pack: string): void {
    if (!asked.has(pack)) port.postMessage(pack);
    asked.add(pack);
  }

  function nextAnswer(): Answer | undefined {
    for (let sent = Atomics.load(answered, 0); sent <= answers.size; sent = Atomics.load(answered, 0)) {
      if (Atomics.wait(answered, 0, sent, PATIENCE_MS) === 'timed-out') return undefined;
    }
    return receiveMessageOnPort(port)?.message as Answer;
  }

  function handlerFields(pack: string): HandlerFields | undefined {
    prepareHandler(pack);
    while (!answers.has(pack)) {
      const answer = nextAnswer();
      if (!answer) throw new PackdocsError(`The handler of ${pack} was not read within ${PATIENCE_MS / 1000} seconds.`);
      if ('error' in answer) throw answer.error;
      answers.set(answer.pack, answer.fields);
    }
    return answers.get(pack);
  }

  return { prepareHandler, handlerFields };
}

/**
 * Starts a thread at once, so that it has loaded by the time that the config is read, and gives the function that runs
 * `extractCatalog` on it, one call at a time. The thread stays to read handlers, and ends with the process.
 */
export function startExtractionThread(): Extractor {
  const worker = new Worker(packagePath('dist/cli/extract-worker.cjs'), { execArgv: [] });
  worker.unref();
  return async (root, files, named) => {
    const { port1: port, port2: questions } = new MessageChannel();
    const answered = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    worker.ref();
    worker.postMessage({ root, files, named, questions, answered } satisfies Job, [questions]);
    const [catalog] = (await once(worker, 'message')) as [Catalog];
    worker.unref();
    return { catalog, ...handlersOver(port, answered) };
  };
}
