// With no config, nobody has said which pages are the manual. The repository says it by what it leads a reader to.
import { posix } from 'node:path';
import { namesIn } from '../../base/disk.js';
import { groupBy } from '../../base/group-by.js';
import { isSiteConfig } from '../../base/page-formats.js';
import type { Doc } from '../../claims/doc.js';
import { anyOf, phrase } from '../../claims/language/patterns.js';

/** Readers and agents open these with no link. */
const ENTRY_POINT =
  /(?:^|\/)(?:readme|index|agents?|claude|gemini|skill|llms|security|contributing|copilot-instructions)\b[^/]*$|\.mdc$|(?:^|\/)(?:skills|rules)\/|(?:^|\/)\.\w+rules$/i;

const OF_A_MANUAL = anyOf(`
  (?:mcp[-_])?tools?, mcp, api, (?:api[-_]|tools?[-_])?reference, usage, (?:user[-_])?guides?, manual, tutorials?, how-?to, faq
  quick[-_]?start, getting[-_]started, install(?:ation)?, setup, config(?:uration)?, examples?, features, troubleshooting, wiki
`);
/** As the whole name of a folder or of the file, which may add a language. */
const NAMED_AS_MANUAL = phrase`(?:^|/)(?:\d+[-_])?${OF_A_MANUAL}(?:/|\.[^/]*$)`;

/** A page by its file's name, or by a link that leaves the extension off or leads to its folder. */
const LEADS_TO = /\.(?:mdx?|markdown|rst)\b(?<=([\w%.-]{1,100})\.\w+)|\]\((?:[^)\s]{0,200}\/)?([\w%-]{1,100})\/?[)#]/gi;

const stemOf = (file: string): string => posix.parse(file).name.toLowerCase();

/** A site's generator makes a way to each of its pages. */
function siteTest(root: string): (file: string) => boolean {
  const known = new Map<string, boolean>();
  const isInSite = (folder: string): boolean => {
    if (!known.has(folder)) {
      const hasConfig = namesIn(posix.join(root, folder))?.some(isSiteConfig) ?? false;
      known.set(folder, hasConfig || (folder !== '.' && isInSite(posix.dirname(folder))));
    }
    return known.get(folder)!;
  };
  return (file) => isInSite(posix.dirname(file));
}

/** The pages that are no entry point, on no site, and not linked from a page that is. Working notes mostly are such. */
export function strayPages(root: string, docs: readonly Doc[]): Doc[] {
  const isOnSite = siteTest(root);
  const isOffered = (file: string): boolean => ENTRY_POINT.test(file) || NAMED_AS_MANUAL.test(file) || isOnSite(file);
  const pages = docs.filter(({ isHistory, syntax }) => !isHistory && syntax !== 'text');
  const byName = groupBy(pages, ({ source: { file } }) => stemOf(file));
  const byFolder = groupBy(pages, ({ source: { file } }) => posix.basename(posix.dirname(file)).toLowerCase());
  const reached = new Set(pages.filter(({ source: { file } }) => isOffered(file)));
  // A set's loop also visits what is added on the way.
  for (const { source } of reached) {
    if (reached.size === pages.length) break;
    for (const [, file, bare] of source.text.matchAll(LEADS_TO)) {
      const name = (file ?? bare!).replaceAll('%20', ' ').toLowerCase();
      for (const page of byName.get(name) ?? (bare ? byFolder.get(name) : undefined) ?? []) reached.add(page);
    }
  }
  return pages.filter((page) => !reached.has(page));
}
