import type { Nodes, Root, Table } from 'mdast';
import { visit } from 'unist-util-visit';
import type { Prose, ProseTag } from './model.js';

const PLAIN_TAGS: Partial<Record<Nodes['type'], ProseTag>> = {
  paragraph: 'p',
  blockquote: 'blockquote',
  listItem: 'li',
  emphasis: 'em',
  strong: 'strong',
  delete: 'del',
  break: 'br',
  thematicBreak: 'hr',
};

/**
 * Reduces Markdown to what is safe to show. HTML becomes text, an image becomes a link, so that nothing is fetched,
 * and a link for which `addressOf` gives nothing keeps only its words.
 */
export function proseOf(tree: Root, addressOf: (link: string) => string | undefined): Prose[] {
  const definitions = new Map<string, string>();
  visit(tree, 'definition', ({ identifier, url }) => void definitions.set(identifier, url));

  const link = (url: string | undefined, children: Prose[]): Prose[] => {
    const href = url === undefined ? undefined : addressOf(url);
    return href === undefined ? children : [{ tag: 'a', href, children }];
  };

  const table = ({ children: rows }: Table): Prose => {
    const [head, ...body] = rows.map((row, index): Prose => {
      const cells = row.children.map((cell): Prose => ({ tag: index === 0 ? 'th' : 'td', children: inside(cell) }));
      return { tag: 'tr', children: cells };
    });
    const parts: Prose[] = [
      { tag: 'thead', children: head ? [head] : [] },
      { tag: 'tbody', children: body },
    ];
    return { tag: 'table', children: parts };
  };

  const inside = (node: Nodes): Prose[] => ('children' in node ? node.children.flatMap(convert) : []);

  const convert = (node: Nodes): Prose[] => {
    switch (node.type) {
      case 'text':
        return [node.value];
      case 'html':
        return /^<!--[\s\S]*-->$/.test(node.value.trim()) ? [] : [node.value];
      case 'inlineCode':
        return [{ tag: 'code', children: [node.value] }];
      case 'code':
        return [{ tag: 'pre', language: /^[\w-]+$/.exec(node.lang ?? '')?.[0], children: [node.value] }];
      case 'heading':
        return [{ tag: node.depth <= 2 ? 'h3' : 'h4', children: inside(node) }];
      case 'list':
        return [{ tag: node.ordered ? 'ol' : 'ul', start: node.start ?? undefined, children: inside(node) }];
      case 'table':
        return [table(node)];
      case 'link':
        return link(node.url, inside(node));
      case 'linkReference':
        return link(definitions.get(node.identifier), inside(node));
      case 'image':
        return link(node.url, [node.alt || 'image']);
      case 'imageReference':
        return link(definitions.get(node.identifier), [node.alt || 'image']);
      default: {
        const tag = PLAIN_TAGS[node.type];
        return tag ? [{ tag, children: inside(node) }] : inside(node);
      }
    }
  };

  return inside(tree);
}
