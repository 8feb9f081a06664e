import { report, showNotice, sleep } from './actions.js';
import { hasCode, post } from './api.js';

const RETRY_MS = 1000;
const FIRST_PATIENCE_MS = 5000;
const LIST_POLL_MS = 2000;

/** The reading for one address. It ends when the address changes, so that a late answer never draws over a newer view. */
export class Visit {
  readonly #left = new AbortController();

  end(): void {
    this.#left.abort();
  }

  /** Asks until the server answers, and waits longer each time, since a large answer may only be slow. */
  async read<Output>(tool: string, input: object): Promise<Output> {
    const { signal: left } = this.#left;
    for (let attempt = 1; ; attempt += 1) {
      try {
        const signal = AbortSignal.any([left, AbortSignal.timeout(attempt * FIRST_PATIENCE_MS)]);
        const output = await post<Output>(`packs/${tool}`, input, { signal });
        left.throwIfAborted();
        showNotice('outage');
        return output;
      } catch (error) {
        left.throwIfAborted();
        const mayPass = hasCode(error, 'no_answer', 'cancelled', 'store_failed');
        showNotice('outage', mayPass ? `${(error as Error).message} Trying again…` : '');
        if (!mayPass) throw error;
        await sleep(RETRY_MS);
      }
    }
  }

  /** Keeps a list up to date with what triggers and agents do. Gives the function that updates it at once. */
  follow<Data>(load: () => Promise<Data>, show: (data: Data) => void): () => Promise<void> {
    let [asked, shown] = [0, 0];
    const refresh = async (): Promise<void> => {
      const turn = (asked += 1);
      const data = await load();
      if (turn < shown) return;
      shown = turn;
      show(data);
    };
    const poll = (): void => void refresh().then(() => setTimeout(poll, LIST_POLL_MS), report);
    poll();
    return refresh;
  }
}
