import { ident, string, tokenize, tokenTypes, url } from 'css-tree';
import { attributeOf, elementsIn, parseHtml, textOf, type HtmlElement, type HtmlNode } from './html.js';

export interface ExternalReference {
  address: string;
  element: HtmlElement;
}

const ADDRESS_ATTRIBUTES = /^(src|href|poster|action|formaction|background|ping|manifest)$/;
const CSS_ATTRIBUTES = /^(style|fill|stroke|filter|mask|clip-path|cursor|marker(-\w+)?)$/;

/** Inline data is part of the deck, except a page or style sheet, which could load more out of sight. */
const STAYS_IN_THE_FILE = /^(#|$|about:blank$|javascript:|data:(?!text\/(html|css)))/i;

/** A script cannot be judged without running it. These are the plain cases: a load of a literal, or a quoted address. */
const SCRIPT_ADDRESSES = [
  /\b(?:fetch|import|importScripts|sendBeacon|Worker|EventSource)\s*\(\s*["'`]([^"'`\s]+)/g,
  /(?:^|;)[ \t]*import\b[\w\s{},*$]{0,500}["']([^"'\s]+)/gm,
  /["'`]((?:https?|wss?):\/\/(?!www\.w3\.org\/)[^"'`\s]+)/g,
];

/** Works on tokens, not on a tree, so that a rule which the parser does not know hides nothing. */
function addressesInCss(css: string): string[] {
  const addresses: string[] = [];
  const openFunctions: string[] = [];
  let atRule = '';
  tokenize(css, (type, start, end) => {
    const token = css.slice(start, end);
    const name = ident.decode(token).toLowerCase();
    if (type === tokenTypes.AtKeyword) atRule = name;
    else if (type === tokenTypes.Semicolon || type === tokenTypes.LeftCurlyBracket) atRule = '';
    else if (type === tokenTypes.Function || type === tokenTypes.LeftParenthesis) openFunctions.push(name);
    else if (type === tokenTypes.RightParenthesis) openFunctions.pop();
    else if (atRule === '@namespace' || type === tokenTypes.WhiteSpace) return;
    else if (type === tokenTypes.Url) addresses.push(url.decode(token));
    else if (type === tokenTypes.String) {
      const takesAddress = /^(url|src|(-webkit-)?image(-set)?)\($/.test(openFunctions.at(-1) ?? '');
      if (takesAddress || atRule === '@import') addresses.push(string.decode(token));
    } else if (openFunctions.at(-1) === 'url(') {
      // The tokenizer takes an escaped `u\72l(` for an ordinary function, where a browser loads the address.
      addresses.push(css.slice(start).split(')', 1)[0]!);
      openFunctions.splice(-1, 1, '(');
    }
  });
  return addresses;
}

function addressesInScript(script: string): string[] {
  return SCRIPT_ADDRESSES.flatMap((pattern) => Array.from(script.matchAll(pattern), (match) => match[1]!));
}

function addressesInAttribute(element: HtmlElement, name: string, value: string): string[] {
  if (ADDRESS_ATTRIBUTES.test(name) || (name === 'data' && element.tagName === 'object')) return [value];
  if (CSS_ATTRIBUTES.test(name)) return addressesInCss(value);
  if (name.startsWith('on')) return addressesInScript(value);
  if (name === 'srcdoc') return externalReferences(parseHtml(value)).map(({ address }) => address);
  // A candidate is an address, which may hold commas, and then perhaps a size.
  if (name.endsWith('srcset')) return Array.from(value.matchAll(/([^\s,]\S*)(?:(?<=,)|[^,]*)/g), (match) => match[1]!);
  const isRedirect = name === 'content' && attributeOf(element, 'http-equiv')?.toLowerCase() === 'refresh';
  return isRedirect ? [value.replace(/^[\d.\s]*[;,]?\s*(url\s*=)?/i, '')] : [];
}

function addressesInContent(element: HtmlElement): string[] {
  if (element.tagName === 'style') return addressesInCss(textOf(element));
  if (element.tagName !== 'script') return [];
  return attributeOf(element, 'type')?.endsWith('json') ? [] : addressesInScript(textOf(element));
}

/** All that a page loads or links to outside its own file. A relative address counts: the deck travels alone. */
export function externalReferences(node: HtmlNode): ExternalReference[] {
  return elementsIn(node).flatMap((element) => {
    const written = element.attrs.flatMap(({ name, value }) => addressesInAttribute(element, name, value));
    const addresses = new Set([...written, ...addressesInContent(element)].map((address) => address.trim()));
    const own = [...addresses].filter((address) => !STAYS_IN_THE_FILE.test(address));
    const inTemplate = 'content' in element ? externalReferences(element.content as HtmlNode) : [];
    return [...own.map((address) => ({ address, element })), ...inTemplate];
  });
}
