import type { FootnoteDefinition, Nodes, Root, Table } from 'mdast';
import { visit } from 'unist-util-visit';
import type { Prose, ProseTag } from './recipe-model.js';

const PLAIN_TAGS: Partial<Record<Nodes['type'], ProseTag>> = {
  paragraph: 'p',
  blockquote: 'blockquote',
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
  const footnotes = new Map<string, FootnoteDefinition>();
  visit(tree, 'footnoteDefinition', (note) => void footnotes.set(note.identifier, note));
  /** In the order in which they are first cited, which gives them their numbers. */
  const cited = new Set<string>();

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
      case 'listItem':
        return [{ tag: 'li', checked: node.checked ?? undefined, children: inside(node) }];
      case 'footnoteReference': {
        const number = [...cited.add(node.identifier)].indexOf(node.identifier) + 1;
        return [{ tag: 'sup', children: [{ tag: 'a', href: `#footnote-${number}`, children: [String(number)] }] }];
      }
      case 'footnoteDefinition':
        return [];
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

  const body = inside(tree);
  const notes: Prose[] = [];
  // A note may cite another, which the set then yields in its turn.
  for (const identifier of cited) {
    const note = footnotes.get(identifier);
    notes.push({ tag: 'li', id: `footnote-${notes.length + 1}`, children: note ? inside(note) : [] });
  }
  return notes.length === 0 ? body : [...body, { tag: 'hr', children: [] }, { tag: 'ol', children: notes }];
}
