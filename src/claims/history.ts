import { globMatcher } from '../base/globs.js';
import type { Config } from '../config/load.js';
import type { Document } from './document/model.js';

const CHANGELOG =
  /(?:^|\/)(?:change-?logs?|changes|releases|release[-_ ]?notes|whats[-_]?new|\.changeset)(?:[._-][^/]*)?(?:\/|$)|(?:^|\/)(?:HISTORY|NEWS)(?:\.\w+)?$/i;
const DATED_PATH = /(?:^|\/)(?:19|20)\d\d[-/]\d\d[-/]\d\d/;
const BLOG_FOLDER = /(?:^|\/)(?:blog|_?posts|news)\//i;

/** Tells the pages about the past: the configured ones, changelogs and dated posts. */
export function historyMatcher(config: Config): (document: Document) => boolean {
  const isConfigured = globMatcher(config.root, config.history);
  return ({ source: { file }, frontMatter }) =>
    isConfigured(file) ||
    CHANGELOG.test(file) ||
    DATED_PATH.test(file) ||
    (BLOG_FOLDER.test(file) && frontMatter?.data.date !== undefined);
}
