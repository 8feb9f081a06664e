// Renderers build nodes, never Markdown text, so that whatever a registry holds stays text.
import type { Heading, InlineCode, Link, Paragraph, PhrasingContent, RootContent, Table, Text } from 'mdast';

export type Cell = PhrasingContent[];

export const text = (value: string): Text => ({ type: 'text', value: value.replace(/\s+/g, ' ') });
export const code = (value: string): InlineCode => ({ type: 'inlineCode', value });
export const paragraph = (...children: PhrasingContent[]): Paragraph => ({ type: 'paragraph', children });

export function linkedCode(value: string, url: string | undefined): InlineCode | Link {
  return url === undefined ? code(value) : { type: 'link', url, children: [code(value)] };
}

export function codeList(values: readonly string[]): Cell {
  return values.flatMap((value, index) => (index === 0 ? [code(value)] : [text(', '), code(value)]));
}

/** Headings end at the sixth level. */
export function heading(depth: number, ...children: PhrasingContent[]): Heading {
  return { type: 'heading', depth: Math.min(depth, 6) as Heading['depth'], children };
}

/** An address is set as code too, since Markdown would make a link of it. */
const CODE_OR_ADDRESS = /(?<!`)`([^` ](?:[^`]*[^` ])?)`(?!`)|((?:https?:\/\/|www\.)[^\s`]*[\w/])/;

/** A description on one line: text, but for what its author put in backticks. */
export function prose(description: string): Cell {
  const pieces = description.replace(/\s+/g, ' ').split(CODE_OR_ADDRESS);
  return pieces.flatMap((piece, index) => (!piece ? [] : index % 3 === 0 ? text(piece) : code(piece)));
}

const BULLET = /^[-*•] +/;

/** A whole description, with its paragraphs and bullets. */
export function proseBlocks(description: string): RootContent[] {
  const lines = description.split(/\r\n?|\n/).map((line) => line.trim());
  const blocks: RootContent[] = [];
  for (const chunk of lines.join('\n').split(/\n\n+|\n(?=[-*•] )/)) {
    const words = paragraph(...prose(chunk.replace(BULLET, '').trim()));
    const last = blocks.at(-1);
    if (words.children.length === 0) continue;
    if (!BULLET.test(chunk)) blocks.push(words);
    else if (last?.type === 'list') last.children.push({ type: 'listItem', children: [words] });
    else blocks.push({ type: 'list', children: [{ type: 'listItem', children: [words] }] });
  }
  return blocks;
}

export function table(titles: readonly string[], rows: readonly Cell[][]): Table {
  return {
    type: 'table',
    children: [titles.map((title) => [text(title)]), ...rows].map((cells) => ({
      type: 'tableRow',
      children: cells.map((children) => ({ type: 'tableCell', children })),
    })),
  };
}

/** A table of things. A column that no row fills is left out, and so is a table with no rows. */
export function listing(titles: readonly string[], rows: readonly Cell[][]): Table | Paragraph {
  if (rows.length === 0) return paragraph(text('None.'));
  const isFilled = titles.map((_, column) => rows.some((row) => row[column]!.length > 0));
  const filled = <T>(cells: readonly T[]): T[] => cells.filter((_, column) => isFilled[column]);
  return table(filled(titles), rows.map(filled));
}
