import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { escapePath } from 'tinyglobby';
import { withScratchFolder } from '../../src/base/scratch.js';
import { check } from '../../src/check/check.js';
import { pageBinder } from '../../src/check/servers/bind.js';
import type { Config } from '../../src/config/load.js';
import type { Report } from '../../src/verdicts/report.js';
import { historyAmong, type Page } from '../gate/pages.js';
import type { Edition } from './editions.js';

/** These hold a page against the repository, which is no longer the one that the version describes. */
const OF_TODAY = {
  'missing-path': 'off',
  'stale-quote': 'off',
  'unknown-record': 'off',
  'duplicate-record': 'off',
} as const;

/** Holds the pages of a frozen version against the servers as they were then. */
export function checkVersion(editions: Edition[], pages: Page[], today: Config): Promise<Report> {
  const { root, siteUrl, rules, overrides } = today;
  const files = pages.map(({ file }) => file);
  const serversOfPage = pageBinder(today);
  // A copy belongs to the server that its original belongs to.
  const docsOf = (server: string): string[] | undefined => {
    const own = pages.filter(({ original }) => serversOfPage(original).every(({ name }) => name === server));
    return own.length > 0 ? own.map(({ file }) => escapePath(file)) : undefined;
  };
  return withScratchFolder((folder) => {
    const entries = editions.map(({ catalog, config: { ambient, allow } }, index) => {
      const snapshot = join(folder, `${index}.json`);
      writeFileSync(snapshot, JSON.stringify(catalog));
      return { snapshot, ambient, allow };
    });
    const named = editions.flatMap(({ server }, index) =>
      server === undefined ? [] : [[server, { ...entries[index], root: '.', docs: docsOf(server) }] as const],
    );
    const config = {
      ...(named.length > 0 ? { servers: Object.fromEntries(named) } : entries[0]),
      docs: files.map((file) => escapePath(file)),
      history: historyAmong(pages, today),
      siteUrl,
      rules: { ...rules, ...OF_TODAY },
      overrides,
    };
    return check({ root, config, files });
  });
}
