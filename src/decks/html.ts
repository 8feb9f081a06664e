import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import { LIMITS } from '../base/limits.js';
import { DeckError } from './errors.js';
import { leadsIn } from './from-docs/sentences.js';

export type HtmlElement = Tree.Element;
export type HtmlNode = Tree.Node;

const NOT_SHOWN = new Set(['script', 'style', 'template']);

/** Parses as a browser does. The depth limit keeps the parser from going quadratic, and makes recursion safe. */
export function parseHtml(html: string): Tree.Document {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPop: () => void depth--,
    onItemPush() {
      if (++depth > LIMITS.htmlDepth) {
        throw new DeckError(`The HTML nests deeper than the limit of ${LIMITS.htmlDepth} levels.`);
      }
    },
  };
  // With scripting on, the content of <noscript> would be left as text.
  return parse(html, { treeAdapter, sourceCodeLocationInfo: true, scriptingEnabled: false });
}

export function childrenOf(node: HtmlNode): HtmlElement[] {
  return 'childNodes' in node ? node.childNodes.filter((child) => 'tagName' in child) : [];
}

/** All elements below a node, in document order. The content of a `<template>` is not among them. */
export function elementsIn(node: HtmlNode): HtmlElement[] {
  return childrenOf(node).flatMap((child) => [child, ...elementsIn(child)]);
}

export function attributeOf(element: HtmlElement, name: string): string | undefined {
  return element.attrs.find((attribute) => attribute.name === name)?.value;
}

export function hasClass(element: HtmlElement, name: string): boolean {
  return attributeOf(element, 'class')?.split(/\s+/).includes(name) ?? false;
}

/** The text of a node, without the scripts and styles in it. */
export function textOf(node: HtmlNode): string {
  if ('value' in node) return node.value;
  if (!('childNodes' in node)) return '';
  const shown = node.childNodes.filter((child) => !NOT_SHOWN.has(child.nodeName));
  return shown.map(textOf).join('');
}

export function slidesIn(node: HtmlNode): HtmlElement[] {
  return elementsIn(node).filter((element) => element.tagName === 'section' && hasClass(element, 'slide'));
}

/** The list or table that a paragraph stands before or leads to, and which takes its meaning from it. */
export function introducedBy(element: HtmlElement): HtmlElement | undefined {
  if (element.tagName !== 'p' || !element.parentNode) return undefined;
  const siblings = childrenOf(element.parentNode);
  const next = siblings[siblings.indexOf(element) + 1];
  if (next?.tagName === 'p' && leadsIn(textOf(element))) return introducedBy(next);
  return next && /^(?:ul|ol|table)$/.test(next.tagName) ? next : undefined;
}
