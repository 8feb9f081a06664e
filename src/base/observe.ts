// Notes what a piece of work asks of the disk and of git. Its result holds for as long as the answers do.
import { AsyncLocalStorage } from 'node:async_hooks';
import { digestOf } from './digest.js';
import { messageOf } from './errors.js';

/** The digest of each answer, by its question. */
export type Observations = Map<string, string>;

const current = new AsyncLocalStorage<Observations>();
const probes = new Map<string, (...args: never[]) => unknown>();

/** No digest equals it. */
const CHANGED_MEANWHILE = 'changed';

export const observing = <Result>(seen: Observations, work: () => Result): Result => current.run(seen, work);

/** Adds to what the work under way has observed. */
export function note(observations: Iterable<[question: string, answer: string]>): void {
  const seen = current.getStore();
  for (const [question, answer] of observations)
    seen?.set(question, (seen.get(question) ?? answer) === answer ? answer : CHANGED_MEANWHILE);
}

/** A function that reads the world, and whose calls are noted. Its arguments are JSON. */
export function observed<Args extends unknown[], Answer>(
  name: string,
  probe: (...args: Args) => Answer,
): (...args: Args) => Answer {
  probes.set(name, probe as () => unknown);
  return (...args) => {
    if (!current.getStore()) return probe(...args);
    const question = JSON.stringify([name, ...args.filter((argument) => argument !== undefined)]);
    try {
      const answer = probe(...args);
      note([[question, digestOf(answer)]]);
      return answer;
    } catch (error) {
      note([[question, messageOf(error)]]);
      throw error;
    }
  };
}

/** What would be noted for a question now. */
export function askAgain(question: string): string {
  const [name, ...args] = JSON.parse(question) as [string, ...never[]];
  try {
    return digestOf(probes.get(name)!(...args));
  } catch (error) {
    return messageOf(error);
  }
}
