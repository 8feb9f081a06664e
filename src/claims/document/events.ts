import type { Nodes, Root } from 'mdast';
import type { Range } from './passage.js';

/** Receives a doc as HTML tags and text, so that Markdown, raw HTML and JSX need only one builder. */
export interface TagListener {
  open(tag: string, at: Range, url?: string): void;
  close(tag: string, at: Range): void;
  text(value: string, at: Range): void;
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

function emitLeaf(node: Nodes, text: string, listener: TagListener): void {
  const at = rangeOf(node);
  if (node.type === 'text') listener.text(node.value, at);
  else if (node.type === 'html') emitHtml(text.slice(at.start, at.end), at.start, listener);
  else if (node.type === 'inlineCode') {
    listener.open('code', at);
    listener.text(node.value, { start: at.start + 1, end: at.end });
    listener.close('code', { start: at.end - 1, end: at.end });
  } else if (node.type === 'code') {
    const opening = /^[ \t]*(?:```|~~~).*(?:\r\n?|\n)?/.exec(text.slice(at.start, at.end))?.[0] ?? '';
    const fence = { start: at.start, language: node.lang?.toLowerCase() ?? '', meta: node.meta ?? '' };
    listener.code(node.value, { start: at.start + opening.length, end: at.end }, fence);
  }
}

/** Walks with a stack of its own, since emphasis and JSX can nest deeper than the call stack. */
export function emitTags(tree: Root, text: string, listener: TagListener): void {
  const pending: (Nodes | { type: 'close'; tag: string; at: Range })[] = [tree];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.type === 'close') {
      listener.close(next.tag, next.at);
      continue;
    }
    const tag = tagOf(next);
    if (tag) {
      const at = rangeOf(next);
      listener.open(tag, at, 'url' in next ? next.url : undefined);
      pending.push({ type: 'close', tag, at });
    } else emitLeaf(next, text, listener);
    if ('children' in next)
      for (let index = next.children.length - 1; index >= 0; index -= 1) pending.push(next.children[index]!);
  }
}
