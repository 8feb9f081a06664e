import { globMatcher } from '../base/globs.js';
import type { Config } from '../config/load.js';
import type { Document } from './document/model.js';

const CHANGELOG = /(?:^|\/)(?:change-?logs?|release[-_ ]?notes|whats[-_]?new|\.changeset)(?:[._-][^/]*)?(?:\/|$)/i;
/** In lower case, these are as likely to be the page of a tool that lists releases or reads the news. */
const CHANGELOG_IN_CAPITALS = /(?:^|\/)(?:CHANGES|RELEASES|HISTORY|NEWS)(?:\.\w+)?$|(?:^|\/)releases\/v?\d/;
const DATED_PATH = /(?:^|\/)(?:19|20)\d\d[-/]\d\d[-/]\d\d/;
const BLOG_FOLDER = /(?:^|\/)(?:blog|_?posts|news)\//i;

/** Tells the pages about the past: the configured ones, changelogs and dated posts. */
export function historyMatcher(config: Config): (document: Document) => boolean {
  const isConfigured = globMatcher(config.root, config.history);
  return ({ source: { file }, frontMatter }) =>
    isConfigured(file) ||
    [CHANGELOG, CHANGELOG_IN_CAPITALS, DATED_PATH].some((pattern) => pattern.test(file)) ||
    (BLOG_FOLDER.test(file) && frontMatter?.data.date !== undefined);
}
