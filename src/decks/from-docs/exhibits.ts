import { capitalized } from '../../base/words.js';
import type { Block, Item, Label, List, Table } from '../../claims/document/model.js';
import { inAside, isTitleOfLabel, underLabels } from './labels.js';
import { joinAll, render, renderCode } from './render.js';
import { leadsIn } from './sentences.js';

const MOST_ROWS = 10;
const MOST_COLUMNS = 5;
const ALERT = /^<p>\[!(\w+)\]\s*/;

const wrap = (tag: string, html: string | undefined, attributes = ''): string | undefined =>
  html === undefined ? undefined : `<${tag}${attributes}>${html}</${tag}>`;

function renderItem({ passage, children, checked, label, list }: Item): string | undefined {
  if (label !== list.label || (children.length === 0 && leadsIn(passage.text))) return undefined;
  const box = checked === undefined ? '' : `<span class="box">${checked ? '☑' : '☐'}</span> `;
  return wrap('li', joinAll([box, render(passage), children.length > 0 ? ' ' : '', renderBlocks(children, label)]));
}

function renderList({ items, firstNumber }: List, shown: number): string | undefined {
  const html = joinAll(items.slice(0, shown).map(renderItem), '\n');
  return firstNumber === undefined ? wrap('ul', html) : wrap('ol', html, ` start="${firstNumber}"`);
}

function renderTable({ rows: [head = [], ...rows] }: Table, shown: number): string | undefined {
  // A row with fewer cells has one that spans, and would be shown under the wrong titles.
  const renderRow = (cells: typeof head, tag: string): string | undefined =>
    cells.length === head.length
      ? wrap(
          'tr',
          joinAll(
            cells.map((cell) => wrap(tag, render(cell))),
            ' ',
          ),
        )
      : undefined;
  if (head.length > MOST_COLUMNS || rows.length === 0) return undefined;
  const body = joinAll(
    rows.slice(0, shown).map((row) => renderRow(row, 'td')),
    '\n',
  );
  return wrap('table', joinAll([wrap('thead', renderRow(head, 'th')), wrap('tbody', body)], '\n'));
}

/** A whole block; undefined for what no slide can show, such as a diagram's source or a wide table. */
export function renderBlock(block: Block): string | undefined {
  if (block.type === 'list') return block.items.length > MOST_ROWS ? undefined : renderList(block, MOST_ROWS);
  if (block.type === 'table') return block.rows.length > MOST_ROWS + 1 ? undefined : renderTable(block, MOST_ROWS);
  if (block.type === 'code')
    return /^(?:mermaid|plantuml|math|\{.*)$/.test(block.language) ? undefined : renderCode(block.passage);
  return wrap('p', render(block.passage));
}

function renderBlocks(blocks: readonly Block[], shown: Label | undefined): string | undefined {
  const parts = blocks
    .filter((block) => !isTitleOfLabel(block))
    .map((block) => ({ label: block.label, html: renderBlock(block) }));
  return underLabels(parts, shown);
}

/** A block quote, or the note that GitHub makes of one that starts with `[!WARNING]`. */
export function renderQuote(blocks: readonly Block[]): string | undefined {
  const html = renderBlocks(blocks, blocks[0]!.label);
  const [opening, kind] = ALERT.exec(html ?? '') ?? [];
  if (kind === undefined) return wrap('blockquote', html);
  const text = `<p>${html!.slice(opening!.length)}`.replace(/^<p>(?:<br>)?(?:<\/p>\n<p>)?/, '<p>');
  return inAside(capitalized(kind.toLowerCase()), text);
}

/** Ever fewer of the first items or rows, each with a note, so that a part is never passed off as the whole. */
export function* beginningsOf(block: List | Table): Iterable<string> {
  const [all, noun] = block.type === 'table' ? [block.rows.length - 1, 'rows'] : [block.items.length, 'items'];
  for (let shown = Math.min(all - 1, MOST_ROWS); shown >= 2; shown -= 1) {
    const html = block.type === 'table' ? renderTable(block, shown) : renderList(block, shown);
    if (html) yield `${html}\n<p class="extent"><small>The first ${shown} of ${all} ${noun}.</small></p>`;
  }
}
