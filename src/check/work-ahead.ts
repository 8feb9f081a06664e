import { setImmediate } from 'node:timers/promises';
import { FileError } from '../base/errors.js';
import type { Project } from './project.js';

type Opening = Pick<Project, 'config' | 'scope' | 'sources' | 'read'>;

/** All that a check can do with no catalog, in small steps, the most useful first. */
async function stepsAhead({ config, scope, sources, read }: Opening): Promise<(() => unknown)[]> {
  const [{ loadParser }, { parseAhead }] = await Promise.all([
    import('../claims/document/markdown.js'),
    import('../claims/document/parse-ahead.js'),
  ]);
  const parse = await loadParser();
  return [
    ...scope.docs.map((file) => () => parseAhead(read(file), parse)),
    ...(scope.only ? [] : sources).map((file) => () => read(file)),
    () => config.cookbook && import('../recipes/cookbook.js'),
  ];
}

/** Fills the wait for another thread's catalog, and stops when that is there. */
export async function workAhead(catalog: Promise<unknown>, project: Opening): Promise<void> {
  let isSettled = false;
  const stop = (): void => void (isSettled = true);
  catalog.then(stop, stop);
  for (const step of await stepsAhead(project)) {
    if (isSettled) break;
    try {
      await step();
    } catch (error) {
      // It is reported in its turn.
      if (!(error instanceof FileError)) throw error;
    }
    await setImmediate();
  }
}
