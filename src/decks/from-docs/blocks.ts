import type { List, RootContent, Table } from 'mdast';
import { LINES_PER_SLIDE, totalHeight, unitsOf } from '../height.js';
import { elementsIn, parseHtml, textOf, type HtmlElement } from '../html.js';
import { hasLiveCount, render, sentencesOf } from './render.js';

/** A passage of a page, cut down to what a slide can show. */
export interface Block {
  kind: 'prose' | 'bullets' | 'steps' | 'table' | 'code' | 'quote';
  /** Prose has one for each sentence. */
  parts: string[];
  height: number;
  line: number;
}

/** The shell shrinks a slide this full until it fits, and the critic splits it. */
export const TALLEST_SLIDE = LINES_PER_SLIDE + 2;
const LONGEST_PROSE = 280;
const MOST_ROWS = 10;
const MOST_COLUMNS = 5;

function bodyOf(html: string): HtmlElement {
  return elementsIn(parseHtml(html)).find(({ tagName }) => tagName === 'body')!;
}

const measure = (html: string): number => totalHeight(unitsOf(bodyOf(html)));

export const lengthOf = (html: string): number => textOf(bodyOf(html)).trim().length;

/** A paragraph opens with its point. A last sentence that leads into a list or an example is kept too. */
function shorten(sentences: string[]): string[] {
  const leadIn = sentences.length > 1 && sentences.at(-1)!.endsWith(':') ? sentences.slice(-1) : [];
  const kept = sentences.slice(0, 1);
  for (const sentence of sentences.slice(1, sentences.length - leadIn.length)) {
    if (lengthOf([...kept, sentence, ...leadIn].join(' ')) > LONGEST_PROSE) break;
    kept.push(sentence);
  }
  return [...kept, ...leadIn];
}

/** As many of the first items or rows as fit, with a note, so that a part is never passed off as the whole. */
function firstOf(node: List | Table): string | undefined {
  const [head, noun] = node.type === 'table' ? [1, 'rows'] : [0, 'items'];
  const all = node.children.length - head;
  for (let shown = Math.min(all, MOST_ROWS); shown >= Math.min(all, 2); shown -= 1) {
    const note = shown < all ? `<p><small>The first ${shown} of ${all} ${noun}.</small></p>` : '';
    const html = render({ ...node, children: node.children.slice(0, head + shown) } as typeof node) + note;
    if (measure(html) + head <= (note ? LINES_PER_SLIDE - 1 : TALLEST_SLIDE)) return html;
  }
  return undefined;
}

/** A list of links says nothing once the links are gone. */
function isSignpost({ children: items }: List): boolean {
  const linked = items.filter(
    ({ children: [first] }) => first?.type === 'paragraph' && first.children[0]?.type === 'link',
  );
  return linked.length > items.length / 2;
}

function exhibitOf(node: RootContent): { kind: Block['kind']; html?: string } | undefined {
  if (node.type === 'list' && !isSignpost(node))
    return { kind: node.ordered ? 'steps' : 'bullets', html: firstOf(node) };
  if (node.type === 'table' && node.children[0]!.children.length <= MOST_COLUMNS)
    return { kind: 'table', html: firstOf(node) };
  if (node.type === 'code' && node.lang !== 'mermaid') return { kind: 'code', html: render(node) };
  return node.type === 'blockquote' ? { kind: 'quote', html: render(node) } : undefined;
}

/** Undefined for what no slide can show: a diagram's source, raw HTML, a long listing, a wide table. */
export function blockOf(node: RootContent): Block | undefined {
  const line = node.position?.start.line ?? 0;
  const exhibit = exhibitOf(node);
  const parts = node.type === 'paragraph' ? shorten(sentencesOf(node)) : [exhibit?.html ?? ''];
  const html = exhibit ? parts[0]! : `<p>${parts.join(' ')}</p>`;
  const height = measure(html) + (node.type === 'table' ? 1 : 0);
  if (lengthOf(html) === 0 || height > TALLEST_SLIDE || hasLiveCount(html)) return undefined;
  return { kind: exhibit?.kind ?? 'prose', parts, height, line };
}
