// Renderers build nodes, never Markdown text, so that whatever a registry holds stays text.
import type { InlineCode, Link, Paragraph, PhrasingContent, Table, Text } from 'mdast';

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

/** A description: text, but for what its author put in backticks. */
export function prose(description: string): Cell {
  const pieces = description.replace(/\s+/g, ' ').split(/(?<!`)`([^` ](?:[^`]*[^` ])?)`(?!`)/);
  return pieces.map((piece, index) => (index % 2 === 0 ? text(piece) : code(piece))).filter(({ value }) => value);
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
