import type { Paragraph, PhrasingContent, Table, TableRow } from 'mdast';
import type { Pack, Side } from '../../src/catalog/model.js';
import { describeSchema } from '../views/fields.js';
import type { FieldView } from '../views/model.js';

// Nodes, never Markdown text: whatever a registry holds stays text.
const text = (value: string): PhrasingContent => ({ type: 'text', value });
const code = (value: string): PhrasingContent => ({ type: 'inlineCode', value });

function row(cells: PhrasingContent[][]): TableRow {
  return { type: 'tableRow', children: cells.map((children) => ({ type: 'tableCell', children })) };
}

function fieldRow({ parent, name, type, required, description, facts }: FieldView): TableRow {
  const details = facts.flatMap(({ label, values }) => [
    text(` ${label}: `),
    ...values.flatMap((value, index) => (index === 0 ? [code(value)] : [text(', '), code(value)])),
    text('.'),
  ]);
  const about = [text(description.replace(/\s+/g, ' ')), ...details];
  return row([[code(parent + name)], [text(type)], [text(required ? 'yes' : 'no')], about]);
}

export function fieldTable(pack: Pack, side: Side): Table | Paragraph {
  const { fields, remark } = describeSchema(pack[side]);
  if (fields.length === 0) return { type: 'paragraph', children: [text(remark ?? '')] };
  const header = row(['Field', 'Type', 'Required', 'Description'].map((title) => [text(title)]));
  const footer = remark ? [row([[text('…')], [], [], [text(remark)]])] : [];
  return { type: 'table', children: [header, ...fields.map(fieldRow), ...footer] };
}
