import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { describe } from 'vitest';

const onPath = (name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
const executablePath =
  process.env.CHROMIUM_PATH ?? ['chromium', 'chromium-browser', 'google-chrome'].flatMap(onPath).find(existsSync);
const ABSENT = 'Chromium was not found on PATH or in CHROMIUM_PATH';

/** `describe` for browser tests. Without Chromium they skip with a message, except in CI, where they fail. */
export function describeInBrowser(name, tests) {
  if (executablePath || process.env.CI) return describe(name, tests);
  console.warn(`Skipping "${name}": ${ABSENT}.`);
  return describe.skip(name, tests);
}

export function launchBrowser() {
  if (!executablePath) throw new Error(ABSENT);
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
