import { isDefaultBranch, parseGitHubFile, pathOfAddress } from '../addresses.js';
import type { Doc } from '../doc.js';
import { rangeOf } from '../document/events.js';
import { forEachPassage } from '../document/model.js';
import type { Mark, Range, Token } from '../document/passage.js';
import { isInAttribution } from './quotes.js';

export interface LinkClaim {
  kind: 'link';
  token: Token;
  /** Decoded. Relative to the page, or to the repository where it starts with a slash. */
  path: string;
  /** `owner/name`, for a GitHub address on the default branch. */
  repository?: string;
  /** Front matter and MDX are signs that a site generator renders the page, and so that a link may be a route. */
  onSitePage: boolean;
}

const NOT_A_FILE = /^(?:[a-z][\w+.-]*:|\/\/|[@~]|www\.|[\w.-]+\.(?:com|org|net|io|dev|ai)(?:\/|$))/i;

/** What stands in a path for a name that the reader fills in. */
export const PLACEHOLDER =
  /[<>{}*$%|\\…]|\.\.\.|path\/to\/|(?<![a-z])(?:(?:your|my)(?:pack|tool|app|server|project|file)?|foo|xxx+|nnn+|xyz|yyyy)(?![a-z])/i;

function addressesOf({ blocks, definitions = [] }: Doc): Pick<Mark, 'url' | 'source'>[] {
  const addresses: Pick<Mark, 'url' | 'source'>[] = [];
  forEachPassage(blocks, ({ marks }) => marks.forEach((mark) => mark.url && addresses.push(mark)));
  for (const node of definitions) addresses.push({ url: node.url, source: rangeOf(node) });
  return addresses;
}

/** The path as the file spells it. Where escapes hide it, the whole link stands in. */
function tokenOf({ source }: Doc, written: string, { start, end }: Range): Token {
  const index = source.text.slice(start, end).lastIndexOf(written);
  return {
    text: written,
    span: index < 0 ? source.span(start, end) : source.span(start + index, start + index + written.length),
  };
}

/** Links and images that lead to a file, relatively or by a GitHub address. */
export function* readLinks(doc: Doc): Iterable<LinkClaim> {
  const onSitePage = doc.frontMatter !== undefined || doc.source.file.endsWith('.mdx');
  for (const { url = '', source } of addressesOf(doc)) {
    const onGitHub = parseGitHubFile(url);
    if (onGitHub ? !isDefaultBranch(onGitHub.ref) : NOT_A_FILE.test(url)) continue;
    const path = onGitHub ? `/${onGitHub.path}` : pathOfAddress(url).trim();
    if (path === '' || PLACEHOLDER.test(path) || isInAttribution(doc.source, source.start)) continue;
    const address = url.replace(/[?#].*/s, '');
    const token = tokenOf(doc, onGitHub ? address.split('/').slice(7).join('/') : address, source);
    yield { kind: 'link', token, path, repository: onGitHub?.repository, onSitePage };
  }
}
