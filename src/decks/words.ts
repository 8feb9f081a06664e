import { string, tokenize, tokenTypes } from 'css-tree';
import { childrenOf, elementsIn, parseHtml, slidesIn, textOf, type HtmlElement, type HtmlNode } from './html.js';

const INLINE = new Set(['a', 'abbr', 'b', 'cite', 'code', 'del', 'em', 'i', 'kbd', 'mark', 's', 'span', 'strong', 'u']);

/** Text as it reads: white space is folded, and the edge of a block parts two words. */
function wording(node: HtmlNode, leftOut: readonly unknown[] = []): string {
  const read = (child: HtmlNode): string => {
    if (!('tagName' in child)) return textOf(child);
    if (child.tagName === 'script' || child.tagName === 'style' || leftOut.includes(child)) return '';
    const text = child.childNodes.map(read).join('');
    return INLINE.has(child.tagName) ? text : ` ${text} `;
  };
  return read(node).replace(/\s+/g, ' ').trim();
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
 * What the slides say, whatever their markup. A slide with the heading and footer of the one before it adds only
 * its body, so a deck says the same after a slide is split.
 */
export function wordsOf(html: string): string {
  const document = parseHtml(html);
  const words = elementsIn(document).flatMap((element) => (element.tagName === 'style' ? generatedWords(element) : []));
  let previousFrame = '';
  for (const slide of slidesIn(document)) {
    const frame = [
      elementsIn(slide).find(({ tagName }) => /^h[1-3]$/.test(tagName)),
      childrenOf(slide).findLast(({ tagName }) => tagName === 'footer'),
    ];
    const frameText = frame.map((part) => (part ? wording(part) : '')).join(' ');
    words.push(frameText === previousFrame ? '' : frameText, wording(slide, frame));
    previousFrame = frameText;
  }
  return words.join(' ').replace(/\s+/g, ' ').trim();
}
