import { basename } from 'node:path';
import type { Nodes, RootContent } from 'mdast';
import type { TextFile } from '../../base/text-file.js';
import { loadParser } from '../../claims/document/markdown.js';
import { readDocument } from '../../claims/document/read.js';

export interface Passage {
  file: string;
  heading: string;
  line: number;
  kind: 'paragraph' | 'list' | 'table' | 'code' | 'quote';
  /** Exactly as in the file, so that a citation of it can be audited. */
  text: string;
}

export interface Page {
  file: string;
  title: string;
  content: string;
  passages: Passage[];
}

const KINDS: Partial<Record<RootContent['type'], Passage['kind']>> = {
  paragraph: 'paragraph',
  list: 'list',
  table: 'table',
  code: 'code',
  blockquote: 'quote',
};

function plainText(node: Nodes): string {
  if ('children' in node) return node.children.map(plainText).join('');
  return node.type === 'text' || node.type === 'inlineCode' ? node.value : '';
}

/** Prose that an MDX component wraps is still the page's prose. */
function unwrapped(node: RootContent): RootContent[] {
  return node.type === 'mdxJsxFlowElement' ? node.children.flatMap(unwrapped) : [node];
}

function markdownPassages({ file, text }: TextFile, nodes: RootContent[], title: string): Passage[] {
  const passages: Passage[] = [];
  let heading = title;
  for (const node of nodes) {
    if (node.type === 'heading') heading = plainText(node).trim();
    const kind = KINDS[node.type];
    if (!kind || !node.position) continue;
    const { start, end } = node.position;
    passages.push({ file, heading, line: start.line, kind, text: text.slice(start.offset, end.offset).trimEnd() });
  }
  return passages;
}

function plainPassages(source: TextFile, heading: string): Passage[] {
  return Array.from(source.text.matchAll(/\S.*(?:\r?\n[ \t]*\S.*)*/g), ({ 0: text, index }) => ({
    file: source.file,
    heading,
    line: source.lineAt(index),
    kind: 'paragraph',
    text,
  }));
}

/** Throws a `FileError` for a page that `check` would call unreadable. */
export async function parsePage(source: TextFile): Promise<Page> {
  const { tree, frontMatter } = readDocument(source, await loadParser());
  const nodes = tree?.().children.flatMap(unwrapped);
  const firstHeading = nodes?.find(({ type }) => type === 'heading');
  const fallback = firstHeading ? plainText(firstHeading).trim() : basename(source.file);
  const title = typeof frontMatter?.data.title === 'string' ? frontMatter.data.title : fallback;
  const passages = nodes ? markdownPassages(source, nodes, title) : plainPassages(source, title);
  return { file: source.file, title, content: source.text, passages };
}
