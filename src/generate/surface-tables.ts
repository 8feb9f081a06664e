import type { RootContent } from 'mdast';
import type { Catalog } from '../catalog/model.js';
import { fieldsOf } from '../catalog/schema.js';
import type { Setting, SurfaceItem, SurfaceKind } from '../catalog/surface.js';
import { code, codeList, listing, prose, text, type Cell } from './nodes.js';
import { NotKnown } from './request.js';
import { summaryOf } from './text.js';
import { serverCell } from './tool-lists.js';

const optionalCode = (value: string | undefined): Cell => (value ? [code(value)] : []);
const settingCells = (setting: Setting): Cell[] => [
  setting.required ? [text('yes')] : [],
  optionalCode(setting.default),
];

function itemTable<Item extends SurfaceItem>(
  items: readonly Item[] | null | undefined,
  titles: string[],
  cellsOf: (item: Item) => Cell[],
): RootContent {
  if (!items) throw new NotKnown('the catalog does not say which there are');
  const rows = items.map((item) => [...cellsOf(item), serverCell(item, items), prose(summaryOf(item.description))]);
  return listing([...titles, 'Server', 'Description'], rows);
}

export const SURFACE_TABLES: Record<SurfaceKind, (catalog: Catalog) => RootContent> = {
  prompts: ({ prompts }) =>
    itemTable(prompts, ['Prompt', 'Arguments'], ({ name, input }) => [
      [code(name)],
      input ? codeList(fieldsOf(input).map((field) => field.name + (field.required ? '' : '?'))) : [text('unknown')],
    ]),
  resources: ({ resources }) =>
    itemTable(resources, ['Resource', 'Name', 'Type'], ({ uri, name, mimeType }) => [
      [code(uri)],
      name && name !== uri ? [text(name)] : [],
      optionalCode(mimeType),
    ]),
  env: ({ env }) =>
    itemTable(env, ['Variable', 'Required', 'Default'], (variable) => [
      [code(variable.name + (variable.isPrefix ? '*' : ''))],
      ...settingCells(variable),
    ]),
  flags: ({ flags }) =>
    itemTable(flags, ['Flag', 'Required', 'Default', 'Variable'], (flag) => [
      codeList([flag.name, ...(flag.aliases ?? [])]),
      ...settingCells(flag),
      optionalCode(flag.env),
    ]),
};
