import { globMatcher } from '../base/globs.js';
import type { Config } from '../config/load.js';
import type { Block, Document } from './document/model.js';
import { announcesAbsent, titlesAnotherTime } from './language/cues.js';
import { announcementOf } from './language/lead-in.js';
import { undecidedStatusOf } from './language/record-status.js';
import { mentionsIn } from './names/mentions.js';
import type { NameIndex } from './names/name-index.js';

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

/** Leaves out the sections and lists that are about the past or the future, with all that stands under them. */
export function presentBlocks(document: Document, names: NameIndex): Block[] {
  // All of a proposal is about the future.
  if (undecidedStatusOf(document)?.text.toLowerCase() === 'proposed') return [];
  const { blocks } = document;
  const elsewhen = new Set<Block | undefined>();
  const opensAnotherTime = (block: Block): boolean => {
    if (block.type === 'list' || block.type === 'table') return announcesAbsent(announcementOf(block));
    if (block.type !== 'heading' || !titlesAnotherTime(block.passage.text)) return false;
    // A tool may itself be called "history", or fetch a changelog.
    return !names.resolve(block.passage.text) && !mentionsIn(block.passage, names).some(({ resolution }) => resolution);
  };
  const standsElsewhen = (block: Block): boolean =>
    elsewhen.has(block.heading) || elsewhen.has(block.item) || (block.type === 'item' && elsewhen.has(block.list));
  for (const block of blocks) {
    if (standsElsewhen(block) || opensAnotherTime(block)) elsewhen.add(block);
  }
  return blocks.filter((block) => !elsewhen.has(block));
}
