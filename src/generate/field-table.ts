import type { Paragraph, Table } from 'mdast';
import type { Pack, Side } from '../catalog/model.js';
import { describeSchema, type FieldView } from './fields.js';
import { code, codeList, paragraph, prose, table, text, type Cell } from './nodes.js';

function fieldRow({ parent, name, type, required, description, facts }: FieldView): Cell[] {
  const details = facts.flatMap(({ label, values }) => [text(` ${label}: `), ...codeList(values), text('.')]);
  const sentence = facts.length > 0 ? description.replace(/[\p{L}\p{N}`)]$/u, '$&.') : description;
  return [[code(parent + name)], [text(type)], [text(required ? 'yes' : 'no')], [...prose(sentence), ...details]];
}

export function fieldTable(pack: Pick<Pack, Side>, side: Side): Table | Paragraph {
  const { fields, remark } = describeSchema(pack[side]);
  if (fields.length === 0) return paragraph(text(remark ?? ''));
  const footer = remark ? [[[text('…')], [], [], [text(remark)]]] : [];
  return table(['Field', 'Type', 'Required', 'Description'], [...fields.map(fieldRow), ...footer]);
}
