import { identityIn } from '../../base/manifests.js';
import type { Config } from '../../config/load.js';
import type { Document } from '../document/model.js';
import { clientOf, prefixOf, type NameIndex } from '../names/name-index.js';
import { wordsOf } from '../names/words.js';
import type { Spot } from '../page.js';

/** Its manifest, its site and a prefix of most tools give the project's name, which restricts nothing in "12 Acme tools". */
export function projectWordsOf({ home, siteUrl }: Config, names: NameIndex): string[] {
  const prefixes = new Set(names.subjects.flatMap(({ name }) => prefixOf(name) ?? []));
  const shared = [...prefixes].filter((prefix) => names.withPrefix(prefix).length >= names.subjects.length * 0.9);
  const packageName = identityIn(home).names[0]?.split('/').at(-1) ?? '';
  return [...shared, packageName, siteUrl ? new URL(siteUrl).hostname : ''].flatMap(wordsOf);
}

/** More words of its name: the title of a README or a front page, and the prefix that clients put before its tools. */
export function pageWordsOf({ source, blocks }: Document, spots: readonly Spot[]): string[] {
  const title = /(?:^|\/)(?:readme[^/]*|(?:intro|introduction|overview)\.mdx?)$|^(?:docs\/)?index\.mdx?$/i.test(
    source.file,
  )
    ? blocks.find((block) => block.type === 'heading')
    : undefined;
  const clients = spots.flatMap(({ mentions }) =>
    mentions.flatMap(({ text, resolution }) => (resolution && clientOf(text)) ?? []),
  );
  return [title?.depth === 1 ? title.passage.text : '', ...new Set(clients)].flatMap((text) =>
    text.toLowerCase().split(/[^a-z\d]+/),
  );
}
