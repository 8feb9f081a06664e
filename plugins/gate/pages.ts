import { join } from 'node:path';
import type { LoadContext } from '@docusaurus/types';
import { escapePath } from 'tinyglobby';
import { globMatcher } from '../../src/base/globs.js';
import { relativePath } from '../../src/base/paths.js';
import { detectHistory } from '../../src/check/detect/history.js';
import type { Config } from '../../src/config/load.js';
import { versionOf, type Version } from '../versions/version.js';

/** A file that the site publishes. */
export interface Page {
  /** From the project's root. */
  file: string;
  version?: Version;
  /** The page of today's docs that it is a frozen or translated copy of, or else the file itself. */
  original: string;
}

const DOCS_COPY = /^.*?(?:(?:^|\/)versioned_docs|\/docusaurus-plugin-content-docs)\/(?:current|version-[^/]+)\//;
const OTHER_COPY = /^.*?(?:versioned_docs\/version-[^/]+\/|\/docusaurus-plugin-content-)/;

export function pageAt(path: string, root: string, context: LoadContext, docsFolder: string): Page {
  const file = relativePath(root, path);
  const original = DOCS_COPY.test(file)
    ? relativePath(root, join(docsFolder, file.replace(DOCS_COPY, '')))
    : file.replace(OTHER_COPY, '');
  return { file, version: versionOf(context, path), original };
}

/**
 * Globs for the pages that are about the past. A copy is what its original is. Where the config does not know the
 * page, its name decides, as it does for `init`: an old blog post is no drift.
 */
export function historyAmong(pages: Page[], { root, docs, history }: Config): string[] {
  const [isListed, isHistory] = [globMatcher(root, docs), globMatcher(root, history)];
  return pages
    .filter(({ original }) => isHistory(original) || (!isListed(original) && detectHistory('', [original]).length > 0))
    .map(({ file }) => escapePath(file));
}
