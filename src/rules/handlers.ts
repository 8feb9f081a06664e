import { digestOf } from '../base/digest.js';
import type { GroundTruth, HandlerFields } from '../catalog/model.js';

/** The digest of each handler that a page asked about, by its pack. */
export type AskedHandlers = Map<string, string>;

const digestOfHandler = (fields?: HandlerFields): string =>
  digestOf(fields && [[...fields.reads], [...fields.writes], fields.openOutput]);

/** Rules do not wait. A handler that is still being read counts as not found, and its page is judged again. */
export class Handlers {
  readonly #known = new Map<string, HandlerFields | undefined>();
  #awaited: Promise<unknown>[] = [];

  constructor(private readonly truth: GroundTruth) {}

  ask(pack: string, asked: AskedHandlers): HandlerFields | undefined {
    const fields = this.#soFar(pack);
    asked.set(pack, digestOfHandler(fields));
    return fields;
  }

  /** Waits for all that the pages have asked about. */
  async arrive(pages: Iterable<AskedHandlers>): Promise<void> {
    for (const asked of pages) for (const pack of asked.keys()) this.#soFar(pack);
    await Promise.all(this.#awaited.splice(0));
  }

  bearOut(asked: AskedHandlers): boolean {
    return [...asked].every(([pack, digest]) => digestOfHandler(this.#known.get(pack)) === digest);
  }

  #soFar(pack: string): HandlerFields | undefined {
    if (!this.#known.has(pack)) {
      const answer = this.truth.handlerFields(pack);
      this.#known.set(pack, answer instanceof Promise ? undefined : answer);
      if (answer instanceof Promise) this.#awaited.push(answer.then((fields) => this.#known.set(pack, fields)));
    }
    return this.#known.get(pack);
  }
}
