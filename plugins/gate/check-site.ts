import { groupBy } from '../../src/base/group-by.js';
import { isPage } from '../../src/base/page-formats.js';
import { relativePath } from '../../src/base/paths.js';
import { check, type CheckOptions, type CheckResult } from '../../src/check/check.js';
import type { Config } from '../../src/config/load.js';
import { checkVersion } from '../versions/check-version.js';
import { editionsOf, frozenEditionsOf, type Edition } from '../versions/editions.js';
import { readFrozen } from '../versions/frozen.js';
import { catalogFileOf, labelOf } from '../versions/version.js';
import { say } from './messages.js';
import { historyAmong, type Page } from './pages.js';
import { joinReports, reportOnUnread } from './reports.js';

/** All that the generated pages are made from. */
export interface Checked {
  /** Today's catalog and recipes, with the verdicts on the pages of every version. */
  result: CheckResult;
  /** Today's first. */
  editions: Edition[];
  /** Under the dev server, why this may not be how the project stands. */
  stale?: string;
}

const filesOf = (pages: Page[]): string[] => pages.map(({ file }) => file);

async function withVersion({ result, editions }: Checked, pages: Page[], siteDir: string): Promise<Checked> {
  const version = pages[0]!.version!;
  const frozen = readFrozen(siteDir, version);
  if (!frozen) {
    const place = relativePath(result.config.root, catalogFileOf(siteDir, version));
    const reason = `no catalog was frozen with version ${labelOf(version)}`;
    say(`Not checking its pages: ${reason}. Save "packdocs catalog --format json" of that release as ${place}.`);
    return { editions, result: joinReports(result, reportOnUnread(pages.map(({ file }) => ({ file, reason })))) };
  }
  const added = frozenEditionsOf(version, frozen, result.config);
  const servers = added.filter(({ isOverview }) => !isOverview);
  return {
    editions: [...editions, ...added],
    result: joinReports(result, await checkVersion(servers, pages, result.config)),
  };
}

/** The project's check, extended to every page that the site publishes, each against the catalog of its version. */
export async function checkSite(options: CheckOptions, config: Config, all: Page[], siteDir: string): Promise<Checked> {
  const pages = all.filter(({ file }) => isPage(file));
  const [current, frozen] = [pages.filter(({ version }) => !version), pages.filter(({ version }) => version)];
  const result = await check({
    ...options,
    alsoDocs: filesOf(current),
    alsoHistory: historyAmong(current, config),
    notDocs: filesOf(frozen),
  });
  const programs = all.flatMap(({ file }) => (isPage(file) ? [] : { file, reason: 'this page is code, not Markdown' }));
  let checked: Checked = { result: joinReports(result, reportOnUnread(programs)), editions: editionsOf(result) };
  for (const ofVersion of groupBy(frozen, ({ version }) => labelOf(version!)).values()) {
    checked = await withVersion(checked, ofVersion, siteDir);
  }
  return checked;
}
