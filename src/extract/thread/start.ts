import { Worker } from 'node:worker_threads';
import { note } from '../../base/observe.js';
import { packagePath } from '../../base/package-root.js';
import type { Catalog, Extractor, HandlerFields } from '../../catalog/model.js';
import type { Question, Reply, Request } from './protocol.js';

/** A thread that stays to read handlers, and keeps the process alive only while it owes an answer. */
class ExtractionThread {
  readonly #worker = new Worker(packagePath('dist/cli/extract-worker.cjs'), { execArgv: [] });
  readonly #owed = new Map<number, { resolve(reply: Reply): void; reject(error: unknown): void }>();
  #asked = 0;

  constructor() {
    this.#worker.on('error', (error) => this.#owed.forEach(({ reject }) => reject(error)));
    this.#worker.on('message', (reply: Reply) => {
      this.#owed.get(reply.id)!.resolve(reply);
      this.#owed.delete(reply.id);
      if (this.#owed.size === 0) this.#worker.unref();
    });
    this.#worker.unref();
  }

  async ask(question: Question): Promise<Reply> {
    const id = (this.#asked += 1);
    this.#worker.ref();
    this.#worker.postMessage({ ...question, id } satisfies Request);
    const reply = await new Promise<Reply>((resolve, reject) => this.#owed.set(id, { resolve, reject }));
    note(reply.seen);
    return reply;
  }
}

/** Gives `extractCatalog` on another thread. One that starts at once has loaded by the time that the config is read. */
export function extractorOnThread(startsAtOnce = false): Extractor {
  let started = startsAtOnce ? new ExtractionThread() : undefined;
  return async (...source) => {
    const thread = (started ??= new ExtractionThread());
    const { id, answer } = await thread.ask({ source });
    return {
      catalog: answer as Catalog,
      handlerFields: async (pack) => (await thread.ask({ of: id, pack })).answer as HandlerFields | undefined,
    };
  };
}
