import { childrenOf, elementsIn, hasClass, parseHtml, textOf, type HtmlElement } from './html.js';

/** How many lines of body text the shell's slide holds with room to breathe. */
export const LINES_PER_SLIDE = 12;

const CHARACTERS_PER_LINE = 80;
const CONTAINERS = new Set(['ul', 'ol', 'table', 'tbody']);
const FRAME = /^(?:h[1-3]|footer|thead|style|script)$/;

const wrapped = (text: string): number => Math.max(1, Math.ceil(text.length / CHARACTERS_PER_LINE));

/** An estimate in lines, from the sizes and gaps of the shell's styles. Only a browser could measure it. */
export function heightOf(unit: HtmlElement): number {
  const text = textOf(unit).trim();
  if (unit.tagName === 'pre') return 1.5 + 0.85 * text.split('\n').reduce((sum, line) => sum + wrapped(line), 0);
  if (unit.tagName === 'aside') return 0.5 + totalHeight(unitsOf(unit));
  const lines = wrapped(text.replace(/\s+/g, ' '));
  if (unit.tagName === 'tr') return 0.55 + 0.85 * lines;
  const nested = childrenOf(unit).filter(({ tagName }) => CONTAINERS.has(tagName));
  const inner = childrenOf(unit).filter(({ tagName }) => tagName === 'pre' || tagName === 'aside');
  return 0.5 + lines + nested.flatMap(childrenOf).length / 2 + totalHeight(inner);
}

/** The parts of a slide's body between which it can be cut: blocks, list items and table rows. */
export function unitsOf(parent: HtmlElement): HtmlElement[] {
  return childrenOf(parent).flatMap((child) => {
    if (FRAME.test(child.tagName)) return [];
    return CONTAINERS.has(child.tagName) || hasClass(child, 'body') ? unitsOf(child) : [child];
  });
}

export function totalHeight(units: HtmlElement[]): number {
  return units.reduce((sum, unit) => sum + heightOf(unit), 0);
}

/** Of what would fill a slide's body, with a line for the head of each table. */
export function heightOfHtml(html: string): number {
  const elements = elementsIn(parseHtml(html));
  const heads = elements.filter(({ tagName }) => tagName === 'thead');
  return totalHeight(unitsOf(elements.find(({ tagName }) => tagName === 'body')!)) + heads.length;
}
