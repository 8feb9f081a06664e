import { string, tokenize, tokenTypes } from 'css-tree';
import {
  childrenOf,
  elementsIn,
  introducedBy,
  parseHtml,
  slidesIn,
  textOf,
  type HtmlElement,
  type HtmlNode,
} from './html.js';

const INLINE = /^(?:a|abbr|b|cite|code|del|em|i|kbd|mark|s|span|strong|sub|sup|u)$/;

/** Text as it reads: white space is folded, and the edge of a block parts two words. */
function wording(root: HtmlNode, isLeftOut?: (element: HtmlElement) => boolean): string {
  const read = (node: HtmlNode): string => {
    if (!('tagName' in node)) return textOf(node);
    if (node.tagName === 'script' || node.tagName === 'style' || isLeftOut?.(node)) return '';
    const text = node.childNodes.map(read).join('');
    return INLINE.test(node.tagName) ? text : ` ${text} `;
  };
  return read(root).replace(/\s+/g, ' ').trim();
}

/** Words that a style sheet prints through `content`. */
function generatedWords(style: HtmlElement): string[] {
  const words: string[] = [];
  for (const [declaration] of textOf(style).matchAll(/(?<![\w-])content\s*:[^;}]*/gi)) {
    tokenize(declaration, (type, start, end) => {
      if (type === tokenTypes.String) words.push(string.decode(declaration.slice(start, end)));
    });
  }
  return words.filter((word) => /[\p{L}\p{N}]/u.test(word));
}

/**
 * What the slides say, whatever their markup. A heading, lead-in, footer or table head that only repeats the last one adds
 * nothing, so a deck says the same after a slide is split.
 */
export function wordsOf(html: string): string {
  const document = parseHtml(html);
  const words = elementsIn(document).flatMap((element) => (element.tagName === 'style' ? generatedWords(element) : []));
  const lastSaid = new Map<string, string>();
  const repeats = (role: string, element: HtmlElement): boolean => {
    const last = lastSaid.get(role);
    return lastSaid.set(role, wording(element)).get(role) === last;
  };
  for (const slide of slidesIn(document)) {
    const heading = elementsIn(slide).find(({ tagName }) => /^h[1-6]$/.test(tagName));
    const footer = childrenOf(slide).findLast(({ tagName }) => tagName === 'footer');
    if (footer && !repeats('footer', footer)) words.push(wording(footer));
    const isRepeat = (element: HtmlElement): boolean => {
      const role = element === heading ? 'heading' : introducedBy(element) ? 'lead-in' : element.tagName;
      return ['heading', 'lead-in', 'thead'].includes(role) && repeats(role, element);
    };
    words.push(wording(slide, (element) => element === footer || isRepeat(element)));
  }
  return words.filter(Boolean).join(' ');
}
