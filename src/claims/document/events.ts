import type { Code, Nodes, Parent, Root } from 'mdast';
import { emitHtml } from './html.js';
import { importedPages, isJsx, standsAlone, textOfExpression, type JsxElement } from './jsx.js';
import { STAND_IN, type Marker } from './markers.js';
import { lastAtOrBefore, type Range } from './passage.js';
import { isComponent, labelOfTag, type Attributes, type Reading } from './tags.js';

const TAG_OF: Partial<Record<string, string>> = {
  paragraph: 'p',
  list: 'ul',
  listItem: 'li',
  table: 'table',
  tableRow: 'tr',
  tableCell: 'td',
  blockquote: 'blockquote',
  strong: 'strong',
  emphasis: 'em',
  delete: 'del',
  link: 'a',
  linkReference: 'a',
  image: 'img',
  imageReference: 'img',
  break: 'br',
};
const HOLDS_BLOCKS = new Set(['root', 'listItem', 'blockquote']);

export function rangeOf(node: Nodes): Range {
  const { position } = node;
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

function attributesOf(node: Nodes): Attributes | undefined {
  if (node.type === 'link' || node.type === 'image') return { url: node.url };
  if (node.type === 'list' && node.ordered) return { firstNumber: node.start ?? 1 };
  if (isJsx(node) && node.name === 'ol') return { firstNumber: 1 };
  return node.type === 'listItem' ? { checked: node.checked ?? undefined } : undefined;
}

/** A node that the walk is inside of. */
interface OpenNode {
  node: Nodes;
  children: readonly Nodes[];
  /** The index of the child that comes next. */
  next: number;
  close?: () => void;
}

function inside(node: Nodes, close?: () => void, next = 0): OpenNode {
  return { node, children: (node as Partial<Parent>).children ?? [], next, close };
}

/** Sends a syntax tree to a listener, with the markers that were lifted out of its text at their places. */
export class TreeWalk {
  readonly #imports: Map<string, string>;
  /** The markers that hold what is indented under them, by the offset of the heading that stands in for each. */
  readonly #indenting = new Map<number, Marker>();
  /** The other markers, the last one first. */
  readonly #pending: Marker[] = [];

  constructor(
    private readonly tree: Root,
    private readonly markers: readonly Marker[],
    private readonly reading: Reading,
  ) {
    this.#imports = importedPages(tree);
    for (const marker of markers.toReversed()) {
      if (marker.type === 'open' && marker.indents) this.#indenting.set(marker.start + STAND_IN.length - 1, marker);
      else this.#pending.push(marker);
    }
  }

  /** Walks with a stack of its own, since emphasis and JSX can nest deeper than the call stack. */
  run(): void {
    const stack: OpenNode[] = [inside(this.tree)];
    for (let open = stack.at(-1); open; open = stack.at(-1)) {
      if (open.next >= open.children.length) {
        if (this.#pending.length > 0) this.#emitMarkersBefore(rangeOf(open.node).end);
        stack.pop()!.close?.();
        continue;
      }
      const node = open.children[open.next++]!;
      const at = rangeOf(node);
      this.#emitMarkersBefore(at.start);
      if (!this.#emitLeaf(node, at, open.node)) stack.push(this.#enter(node, at, open.node));
    }
    this.#emitMarkersBefore(Infinity);
  }

  #emitMarkersBefore(offset: number): void {
    while (this.#pending.length > 0 && this.#pending.at(-1)!.start < offset) this.#emitMarker(this.#pending.pop()!);
  }

  #emitMarker(marker: Marker): void {
    if (marker.type === 'open') this.reading.listener.openLabel(marker.label);
    else if (marker.type === 'close') this.reading.listener.closeLabel(marker.key);
    else this.reading.include(marker.path, marker);
  }

  /** Gives whether the node is one that holds text, and no other nodes. */
  #emitLeaf(node: Nodes, at: Range, parent: Nodes): boolean {
    const { listener, source } = this.reading;
    const { type } = node;
    if (type === 'text') listener.text(this.#restored(node.value, at), at);
    else if (type === 'inlineCode') listener.inlineCode(this.#restored(node.value, at), at);
    else if (type === 'code') this.#emitCode(node, at);
    else if (type === 'html') {
      emitHtml(source.text.slice(at.start, at.end), at.start, !HOLDS_BLOCKS.has(parent.type), this.reading);
    } else if (type === 'mdxTextExpression' || type === 'mdxFlowExpression') {
      const text = textOfExpression(node.value);
      if (text === undefined) listener.unread(at);
      else listener.text(text, at);
    } else return false;
    return true;
  }

  #emitCode({ value, lang, meta }: Code, at: Range): void {
    const { listener, source } = this.reading;
    const opening = /^ {0,3}(?:```|~~~).*(?:\r\n?|\n)?/.exec(source.text.slice(at.start, at.end))?.[0] ?? '';
    const fence = { start: at.start, language: lang?.toLowerCase() ?? '', meta: meta ?? '' };
    const content = { start: at.start + opening.length, end: at.end };
    listener.code(this.#restored(value, content), content, fence);
  }

  /** A line that was lifted out of what proves to be code or running text is shown as it is written. */
  #restored(value: string, { start, end }: Range): string {
    if (this.markers.length === 0) return value;
    const last = this.markers[lastAtOrBefore(this.markers, end - 1)];
    return last && last.start >= start ? this.reading.source.text.slice(start, end) : value;
  }

  #markerOf(item: Nodes | undefined): Marker | undefined {
    const first = item?.type === 'listItem' ? item.children[0] : undefined;
    return first?.type === 'heading' ? this.#indenting.get(rangeOf(first).start) : undefined;
  }

  #enter(node: Nodes, at: Range, parent: Nodes): OpenNode {
    const { listener } = this.reading;
    const marker = this.#markerOf(node);
    if (marker?.type === 'open') {
      listener.openLabel(marker.label);
      return inside(node, () => listener.closeLabel(marker.label.key), 1);
    }
    if (node.type === 'footnoteDefinition') {
      listener.openLabel({ key: 'footnote', kind: 'footnote' });
      return inside(node, () => listener.closeLabel('footnote'));
    }
    if (node.type === 'list' && this.#markerOf(node.children[0])) return inside(node);
    if (isJsx(node) && isComponent(node.name ?? '')) {
      return inside(node, this.#enterComponent(node, at, parent));
    }
    const tag = node.type === 'heading' ? `h${node.depth}` : isJsx(node) ? node.name?.toLowerCase() : TAG_OF[node.type];
    if (!tag) return inside(node);
    listener.open(tag, at, attributesOf(node));
    return inside(node, () => listener.close(tag, at));
  }

  /** Gives what closes it. */
  #enterComponent(node: JsxElement, at: Range, parent: Nodes): (() => void) | undefined {
    const { listener, source } = this.reading;
    const [name, [first]] = [node.name!, node.children];
    const [path, isBlock] = [this.#imports.get(name), standsAlone(node, parent)];
    if (path && isBlock) this.reading.include(path, at);
    else if (!first) listener.unread(at);
    else if (isBlock) {
      listener.openLabel(labelOfTag(name, source.text.slice(at.start, rangeOf(first).start), at.start));
      return () => listener.closeLabel(name);
    }
    return undefined;
  }
}
