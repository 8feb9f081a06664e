// Writes nodes as text that CommonMark, MDX, VitePress and MkDocs read alike, laid out as Prettier would.
import type { Nodes, PhrasingContent, RootContent, Table } from 'mdast';
import { displayWidth } from '../report/excerpt.js';
import { withoutControls } from '../report/terminal.js';
import { wellFormed } from './text.js';

const NAMED_ENTITIES: Record<string, string> = { '<': '&lt;', '&': '&amp;' };
const entity = (character: string): string => NAMED_ENTITIES[character] ?? `&#${character.codePointAt(0)};`;

/** MkDocs takes no backslash before these, Vue and Liquid act on a brace that had one, and `:word:` is an emoji. */
const NEEDS_ENTITY = /[<$~&]|\{(?=[{%])|(?<=\{)\{|(?<!\w):(?=[\w+-]+:)/g;
/** An underscore between two letters starts nothing. */
const NEEDS_BACKSLASH = /[\\`*[\]|{]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const SPECIAL = new RegExp(`(${NEEDS_ENTITY.source})|${NEEDS_BACKSLASH.source}`, 'gu');

/** What would make a paragraph a heading, a list, a quote, an admonition or a statement of MDX. */
const BLOCK_START = /^(?:[-#>+=:!?%]|\d(?=\d*[.)](?: |$))|[ie](?=(?:mport|xport)\b))/;

function escapeText(text: string): string {
  return text.replace(SPECIAL, (character, needsEntity) => (needsEntity ? entity(character) : `\\${character}`));
}

/**
 * Backticks cannot hold a pipe in every dialect's tables, stop no template engine, and run into those before them.
 * In MDX, Prettier also pairs an underscore inside them with an earlier one, as emphasis.
 */
function fitsBackticks(value: string, before: string): boolean {
  const closesEmphasis = /_(?!\w)/.test(value) && before.replace(/`[^`]*`/g, '').includes('_');
  return !/[|`]|\{[{%]|^\s|\s$|^$/.test(value) && !before.endsWith('`') && !closesEmphasis;
}

function writePhrase(node: PhrasingContent, before: string): string {
  if (node.type === 'link') return `[${writeLine(node.children)}](${node.url})`;
  const value = 'value' in node ? wellFormed(withoutControls(node.value)) : '';
  if (node.type !== 'inlineCode') return escapeText(value.replace(/ +/g, ' '));
  return fitsBackticks(value, before)
    ? `\`${value}\``
    : `<code>${escapeText(value).replace(/^\s|\s(?=\s|$)/g, entity)}</code>`;
}

function writeLine(nodes: readonly PhrasingContent[]): string {
  return nodes.reduce((line, node) => line + writePhrase(node, line), '').trim();
}

function writeTable({ children }: Table): string {
  const [header = [], ...rows] = children.map((row) => row.children.map((cell) => writeLine(cell.children)));
  const widths = header.map((title, column) =>
    rows.reduce((widest, row) => Math.max(widest, displayWidth(row[column]!)), Math.max(3, displayWidth(title))),
  );
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell + ' '.repeat(widths[column]! - displayWidth(cell))).join(' | ')} |`;
  return [header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

function writeBlock(node: Nodes): string {
  switch (node.type) {
    case 'table':
      return writeTable(node);
    case 'heading':
      return `${'#'.repeat(node.depth)} ${writeLine(node.children).replace(/#$/, entity)}`;
    case 'paragraph':
      return writeLine(node.children).replace(BLOCK_START, entity);
    case 'list':
      return node.children.map((item) => `- ${item.children.map(writeBlock).join('')}`).join('\n');
    default:
      throw new Error(`No renderer makes a ${node.type}.`);
  }
}

export function writeMarkdown(blocks: readonly RootContent[]): string {
  return blocks.map(writeBlock).join('\n\n');
}

/** A formatter may pad a table or wrap a paragraph in its own way. That changes nothing, and is left as it is. */
export function withoutLayout(markdown: string): string {
  const blocks = markdown.trim().split(/\n\s*\n/);
  const plain = (line: string): string =>
    line.startsWith('|') ? `${line.replace(/ *\| */g, '|').replace(/(?<=\|)-+(?=\|)/g, '-')}\n` : `${line} `;
  return blocks
    .map((block) =>
      block
        .split('\n')
        .map((line) => plain(line.trim()))
        .join(''),
    )
    .join('\n\n');
}
