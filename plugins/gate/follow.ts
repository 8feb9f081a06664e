import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../src/base/errors.js';

const INTERVAL_MS = 750;

/** The follower of each site. A change to the Docusaurus config makes a new one, which retires the old. */
const followers = new Map<string, symbol>();

function stateOf(files: string[]): string {
  return files.map((file) => `${file} ${statSync(file, { throwIfNoEntry: false })?.mtimeMs}`).join('\n');
}

/**
 * Calls `onChange` when the files change, never twice at once. It polls, because Docusaurus asks for the paths to
 * watch only at its start, while these change with the config.
 */
export function follow(site: string, files: () => Promise<string[]>, onChange: () => Promise<void>): void {
  const self = Symbol(site);
  followers.set(site, self);
  let seen: string | undefined;
  const poll = async (): Promise<void> => {
    const [before, now] = [seen, stateOf(await files())];
    seen = now;
    if (before !== undefined && before !== now) await onChange();
  };
  void (async () => {
    while (followers.get(site) === self) {
      await poll().catch((error: unknown) => console.error(`[packdocs] ${messageOf(error)}`));
      await sleep(INTERVAL_MS, undefined, { ref: false });
    }
  })();
}
