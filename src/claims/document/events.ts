import type { Code, Nodes, Parent, Root } from 'mdast';
import type { Range } from './passage.js';

/** Receives a doc as HTML tags and text, so that Markdown, raw HTML and JSX need only one builder. */
export interface TagListener {
  open(tag: string, at: Range, url?: string): void;
  close(tag: string, at: Range): void;
  text(value: string, at: Range): void;
  inlineCode(value: string, at: Range): void;
  code(value: string, at: Range, fence: { start: number; language: string; meta: string }): void;
}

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
  image: 'img',
  break: 'br',
};

export function rangeOf(node: Nodes): Range {
  const { position } = node;
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

function tagOf(node: Nodes): string | undefined {
  if (node.type === 'heading') return `h${node.depth}`;
  const isJsx = node.type === 'mdxJsxFlowElement' || node.type === 'mdxJsxTextElement';
  return isJsx ? (node.name?.toLowerCase() ?? undefined) : TAG_OF[node.type];
}

const HTML_PART = /<!--[^]*?(?:-->|$)|<(\/?)([a-z][\w-]*)((?:\s[^<>]*)?)\/?>|[^<]+|</gi;
const ADDRESS = /\b(?:href|src)\s*=\s*["']([^"']*)/i;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', nbsp: ' ', rarr: '→', mdash: '—' };

/** Markdown cuts HTML into pieces at blank lines, which a tree-building parser would close too early. */
function emitHtml(written: string, offset: number, listener: TagListener): void {
  for (const { 0: part, 1: slash, 2: name, 3: attributes, index } of written.matchAll(HTML_PART)) {
    const at = { start: offset + index, end: offset + index + part.length };
    if (slash) listener.close(name!.toLowerCase(), at);
    else if (name) listener.open(name.toLowerCase(), at, ADDRESS.exec(attributes!)?.[1]);
    else if (!part.startsWith('<!--')) {
      listener.text(
        part.replace(/&(lt|gt|amp|quot|nbsp|rarr|mdash);/g, (_, entity: string) => ENTITIES[entity]!),
        at,
      );
    }
  }
}

function emitCodeBlock({ value, lang, meta }: Code, at: Range, text: string, listener: TagListener): void {
  const opening = /^[ \t]*(?:```|~~~).*(?:\r\n?|\n)?/.exec(text.slice(at.start, at.end))?.[0] ?? '';
  const fence = { start: at.start, language: lang?.toLowerCase() ?? '', meta: meta ?? '' };
  listener.code(value, { start: at.start + opening.length, end: at.end }, fence);
}

/** Gives whether the node is one that holds text, and no other nodes. */
function emitLeaf(node: Nodes, at: Range, text: string, listener: TagListener): boolean {
  switch (node.type) {
    case 'text':
      listener.text(node.value, at);
      return true;
    case 'inlineCode':
      listener.inlineCode(node.value, at);
      return true;
    case 'code':
      emitCodeBlock(node, at, text, listener);
      return true;
    case 'html':
      emitHtml(text.slice(at.start, at.end), at.start, listener);
      return true;
    default:
      return false;
  }
}

interface OpenNode {
  tag: string | undefined;
  at: Range;
  children: readonly Nodes[];
  next: number;
}

/** Walks with a stack of its own, since emphasis and JSX can nest deeper than the call stack. */
export function emitTags(tree: Root, text: string, listener: TagListener): void {
  const above: OpenNode[] = [];
  let open: OpenNode | undefined = { tag: undefined, at: rangeOf(tree), children: tree.children, next: 0 };
  while (open) {
    if (open.next === open.children.length) {
      if (open.tag) listener.close(open.tag, open.at);
      open = above.pop();
      continue;
    }
    const node: Nodes = open.children[open.next++]!;
    const at = rangeOf(node);
    if (emitLeaf(node, at, text, listener)) continue;
    const tag = tagOf(node);
    if (tag) listener.open(tag, at, node.type === 'link' || node.type === 'image' ? node.url : undefined);
    above.push(open);
    open = { tag, at, children: (node as Partial<Parent>).children ?? [], next: 0 };
  }
}
