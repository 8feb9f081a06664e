import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../src/base/errors.js';
import { say } from './messages.js';

const INTERVAL_MS = 750;

/** The follower of each site. A change to the Docusaurus config makes a new one, which retires the old. */
const followers = new Map<string, symbol>();

const modifiedAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * Calls `onChange` when the files change, never twice at once. It polls, because Docusaurus asks for the paths to
 * watch only at its start, while these change with the config.
 */
export function follow(
  site: string,
  startedAt: number,
  files: () => Promise<string[]>,
  onChange: () => Promise<void>,
): void {
  const self = Symbol(site);
  followers.set(site, self);
  let seen: string | undefined;
  const poll = async (): Promise<void> => {
    const times = (await files()).map((file) => [file, modifiedAt(file)] as const);
    const state = JSON.stringify(times);
    // The first list comes only after the first check, and a file may have been saved during that.
    const hasChanged = seen === undefined ? times.some(([, time]) => time > startedAt) : seen !== state;
    seen = state;
    if (hasChanged) await onChange();
  };
  void (async () => {
    while (followers.get(site) === self) {
      await poll().catch((error: unknown) => say(messageOf(error)));
      await sleep(INTERVAL_MS, undefined, { ref: false });
    }
  })();
}
