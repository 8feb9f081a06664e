import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { digestOf } from '../base/digest.js';
import { LIMITS } from '../base/limits.js';
import type { Store, Stored } from './cache.js';

const FORMAT = 'v1';
const OWN_FILE = /^v\d+-[\da-f]+$/;
const SEAL_LENGTH = digestOf('').length;

/** A cache only saves time, so no fault of its own may end a run. */
function orNothing<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A file for each ledger. Each opens with the digest of the rest, so one that is damaged or half written is not used. */
export class FolderStore implements Store {
  constructor(
    private readonly folder: string,
    /** Names the code that gives the results. No other build reads them. */
    private readonly build: string,
    private readonly limits: { cacheBytes: number; cacheFiles: number } = LIMITS,
  ) {}

  get(key: string): Stored | undefined {
    return orNothing(() => {
      const bytes = readFileSync(this.#pathOf(key));
      const content = bytes.subarray(SEAL_LENGTH);
      return bytes.toString('latin1', 0, SEAL_LENGTH) === this.#seal(key, content) ? deserialize(content) : undefined;
    });
  }

  set(key: string, stored: Stored): void {
    const content = serialize(stored);
    orNothing(() => {
      // Its messages quote the project's files.
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(this.#pathOf(key), Buffer.concat([Buffer.from(this.#seal(key, content)), content]));
      this.#dropOldest();
    });
  }

  #pathOf(key: string): string {
    return join(this.folder, `${FORMAT}-${digestOf([this.build, key])}`);
  }

  #seal(key: string, content: Buffer): string {
    return digestOf([this.build, key, digestOf(content)]);
  }

  #dropOldest(): void {
    const files = readdirSync(this.folder)
      .filter((name) => OWN_FILE.test(name))
      .map((name) => join(this.folder, name))
      .flatMap((path) => orNothing(() => ({ path, stats: statSync(path) })) ?? [])
      .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
    let room = this.limits.cacheBytes;
    for (const [index, { path, stats }] of files.entries()) {
      room -= stats.size;
      if (room < 0 || index >= this.limits.cacheFiles) rmSync(path, { force: true });
    }
  }
}
