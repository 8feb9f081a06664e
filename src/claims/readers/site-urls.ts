import { matchesOf } from '../../base/matches.js';
import type { Doc } from '../doc.js';
import type { Token } from '../document/passage.js';
import { passagesOf } from '../document/model.js';

export interface SiteUrlClaim {
  kind: 'site-url';
  form: 'sitemap' | 'canonical';
  token: Token;
}

const ADDRESS = String.raw`(https?://[^\s"'<>\]]+)`;
const pattern = (lead: string): RegExp => new RegExp(lead + ADDRESS, 'dgim');

const SITEMAP_ENTRY = pattern(String.raw`(?:<loc>\s*(?:<!\[CDATA\[)?|^sitemap:[ \t]*)`);
const CANONICAL_KEY = pattern(String.raw`^[ \t]*canonical(?:[_-]?url)?[ \t]*[:=][ \t]*["']?`);
const CANONICAL_TAG = pattern(String.raw`<link\b(?=[^<>]{0,500}\brel=["']?canonical\b)[^<>]{0,500}?\bhref=["']?`);

/** An address in code or in a comment is an example, not the page's own. */
function exampleRanges({ source, blocks, tree }: Doc): [start: number, end: number][] {
  const comments = Array.from(source.text.matchAll(/<!--[^]*?(?:-->|$)/g), (match): [number, number] => [
    match.index,
    match.index + match[0].length,
  ]);
  const code = (tree ? blocks : []).flatMap((block): [number, number][] => {
    if (block.type === 'code') return [[block.start, block.passage.offsetAt(block.passage.text.length)]];
    const marks = passagesOf(block).flatMap((passage) => passage.marks.filter(({ kind }) => kind === 'code'));
    return marks.map((mark) => [mark.source.start, mark.source.end]);
  });
  return [...comments, ...code];
}

function* readAddresses(doc: Doc, form: SiteUrlClaim['form'], text: string, lead: RegExp): Iterable<SiteUrlClaim> {
  let examples: [number, number][] | undefined;
  for (const match of matchesOf(lead, text)) {
    const [start, end] = match.indices![1]!;
    examples ??= exampleRanges(doc);
    if (examples.some(([from, to]) => from <= start && start < to) || /[{$]/.test(match[1]!)) continue;
    yield { kind: 'site-url', form, token: { text: match[1]!, span: doc.source.span(start, end) } };
  }
}

/** The addresses by which a site names itself: in a sitemap, in robots.txt, and as a page's canonical address. */
export function* readSiteUrls(doc: Doc): Iterable<SiteUrlClaim> {
  const { text } = doc.source;
  if (!doc.tree) yield* readAddresses(doc, 'sitemap', text, SITEMAP_ENTRY);
  yield* readAddresses(doc, 'canonical', text, CANONICAL_TAG);
  const lastKey = doc.frontMatter?.lines.at(-1);
  if (lastKey)
    yield* readAddresses(doc, 'canonical', text.slice(0, lastKey.offsetAt(lastKey.text.length)), CANONICAL_KEY);
}
