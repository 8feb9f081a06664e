import type { Nodes, Parents, Root, RootContent, Text } from 'mdast';
import { visit } from 'unist-util-visit';
import { BLOCK_DIRECTIVE, BLOCK_NAMES, INLINE_DIRECTIVE, INLINE_NAMES, type Directive } from './directives.js';

/** A directive in a tree. `node` is all of it, and a child of `parent`. */
export interface Occurrence extends Directive {
  node: RootContent;
  parent: Parents;
  line?: number;
}

export function textOf(node: Nodes): string {
  return 'value' in node ? node.value : 'children' in node ? node.children.map(textOf).join('') : '';
}

/** What remark-directive parsed. Its node types are not declared here, since it is optional. */
function parsedDirective(node: Nodes): Directive | undefined {
  const { type, name = '' } = node as { type: string; name?: string };
  const names = type === 'textDirective' ? INLINE_NAMES : type === 'leafDirective' ? BLOCK_NAMES : [];
  const label = names.includes(name) ? textOf(node).trim() : '';
  return label ? { name, label } : undefined;
}

function writtenBlock(node: Nodes): Directive | undefined {
  const [only, other] = node.type === 'paragraph' ? node.children : [];
  const [, name, label] = (only?.type === 'text' && !other && BLOCK_DIRECTIVE.exec(only.value)) || [];
  return name && label ? { name, label: label.trim() } : undefined;
}

/** Cuts a text node so that each directive in it is a node of its own. */
function cutText(node: Text, parent: Parents, written: string): { pieces: Text[]; found: Occurrence[] } {
  const pieces: Text[] = [];
  const found: Occurrence[] = [];
  let end = 0;
  for (const { 0: value, 1: name = '', 2: label = '', index } of node.value.matchAll(INLINE_DIRECTIVE)) {
    if (written.includes(`\\${value}`)) continue;
    const piece: Text = { type: 'text', value };
    const line = node.position && node.position.start.line + node.value.slice(0, index).split('\n').length - 1;
    pieces.push({ type: 'text', value: node.value.slice(end, index) }, piece);
    found.push({ name, label: label.trim(), node: piece, parent, line });
    end = index + value.length;
  }
  pieces.push({ type: 'text', value: node.value.slice(end) });
  return { pieces: pieces.filter(({ value }) => value !== ''), found };
}

/** Finds each directive, whether or not the parser knew the syntax. `source` tells an escaped one from a real one. */
export function findOccurrences(tree: Root, source: string): Occurrence[] {
  const writtenAs = ({ position }: Nodes): string =>
    position ? source.slice(position.start.offset, position.end.offset) : '';
  const occurrences: Occurrence[] = [];
  visit(tree, (node, index, parent) => {
    if (node.type === 'root' || !parent || index === undefined) return undefined;
    const whole = parsedDirective(node) ?? writtenBlock(node);
    if (whole) {
      const isEscaped = writtenAs(node).startsWith('\\');
      if (!isEscaped) occurrences.push({ ...whole, node, parent, line: node.position?.start.line });
      return 'skip';
    }
    if (node.type !== 'text') return undefined;
    const { pieces, found } = cutText(node, parent, writtenAs(node));
    if (found.length === 0) return undefined;
    occurrences.push(...found);
    parent.children.splice(index, 1, ...pieces);
    return index + pieces.length;
  });
  return occurrences;
}
