import { dirname, resolve } from 'node:path';
import type { RootContent } from 'mdast';
import { relativePath } from '../base/paths.js';
import { countableThings, countOf } from '../catalog/counts.js';
import type { Catalog, Pack } from '../catalog/model.js';
import { SURFACE_KINDS } from '../catalog/surface.js';
import type { Config } from '../config/load.js';
import { readRecipes } from '../recipes/read.js';
import { fieldTable } from './field-table.js';
import { writeMarkdown } from './markdown.js';
import { listing, prose, text } from './nodes.js';
import { NotKnown, oneOf, RegionFault, type Request } from './request.js';
import { SURFACE_TABLES } from './surface-tables.js';
import { summaryOf } from './text.js';
import { inGroups, LIST_OPTIONS, noSuchPack, reference, toolTable } from './tool-lists.js';

/** What generated text is made from. */
export interface Material {
  catalog: Catalog;
  config: Config;
  /** A server that the page is about, and that the catalog lacks. */
  unreadServer?: string;
}

/** Where a region stands: its page, and the depth for a heading in it. */
export interface Place {
  file: string;
  depth: number;
}

const NEED_A_SUBJECT = { count: 'tools', inputs: 'NAME', outputs: 'NAME' };
const LISTS = ['tools', 'packs', 'reference'] as const;
const KINDS = [...LISTS, 'count', 'inputs', 'outputs', ...SURFACE_KINDS, 'recipes'] as const;

export const isInline = ({ kind }: Request): boolean => kind.toLowerCase() === 'count';

export function ofServer(catalog: Catalog, name: string | undefined): Catalog {
  if (name === undefined) return catalog;
  const own = <Item extends { server?: string }>(items: Item[]): Item[] =>
    items.filter(({ server }) => server === name);
  const packs = own(catalog.packs);
  if (packs.length === 0) throw new RegionFault(`This page is about no server "${name}".`);
  const surface = SURFACE_KINDS.map((kind) => [kind, catalog[kind] && own<{ server?: string }>(catalog[kind])]);
  return { ...catalog, ...Object.fromEntries(surface), packs, pipelines: own(catalog.pipelines) };
}

function packNamed(name: string, { packs }: Catalog): Pack {
  const [pack, twin] = packs.filter((candidate) => candidate.name === name);
  if (!pack) throw noSuchPack(name, packs);
  if (twin) throw new RegionFault(`Several servers have "${name}". Choose one, as in server=${pack.server}.`);
  return pack;
}

function count(thing: string, { catalog, config }: Material): number {
  const things = countableThings(config);
  const total = countOf(things.includes(thing) ? thing : oneOf(thing, things, 'thing to count'), catalog, config);
  if (total === undefined) throw new NotKnown('the catalog does not say how many there are');
  return total;
}

function recipeTable(config: Config, page: string): RootContent {
  const { recipes, findings } = readRecipes(config);
  if (findings[0]) throw new NotKnown(`the recipe ${findings[0].file} is not valid`);
  const rows = recipes.map(({ recipe: { file, title, description } }) => {
    const path = relativePath(dirname(resolve(config.root, page)), resolve(config.root, file));
    const url = encodeURI(path).replace(/[()#?]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
    return [[{ type: 'link' as const, url, children: [text(title)] }], prose(summaryOf(description))];
  });
  return listing(['Recipe', 'Description'], rows);
}

function checkedKind({ kind: written, subject, options }: Request): (typeof KINDS)[number] {
  const kind = oneOf(written, KINDS, 'kind of region');
  const example = NEED_A_SUBJECT[kind as keyof typeof NEED_A_SUBJECT];
  if (example && !subject) throw new RegionFault(`The region needs one more word, as in "${kind} ${example}".`);
  if (!example && subject)
    throw new RegionFault(`The region "${kind}" takes no "${subject}". Write an option as key=value.`);
  const known = [...((LISTS as readonly string[]).includes(kind) ? LIST_OPTIONS : []), 'server'];
  for (const key of Object.keys(options)) oneOf(key, known, `option of "${kind}"`);
  return kind;
}

/** The Markdown that a region asks for. Throws a `RegionFault` or a `NotKnown`. */
export function contentOf(request: Request, material: Material, { file, depth }: Place): string {
  const { subject, options } = request;
  const kind = checkedKind(request);
  const { unreadServer } = material;
  if (unreadServer && (options.server ?? unreadServer) === unreadServer)
    throw new NotKnown(`the server ${unreadServer} was not read`);
  const catalog = ofServer(material.catalog, options.server);
  switch (kind) {
    case 'count':
      return String(count(subject, { ...material, catalog }));
    case 'tools':
    case 'packs':
      return writeMarkdown(inGroups(catalog.packs, options, depth, (packs) => [toolTable(packs)]));
    case 'reference':
      return writeMarkdown(inGroups(catalog.packs, options, depth, reference));
    case 'inputs':
    case 'outputs':
      return writeMarkdown([fieldTable(packNamed(subject, catalog), kind === 'inputs' ? 'input' : 'output')]);
    case 'recipes':
      return writeMarkdown([recipeTable(material.config, file)]);
    default:
      return writeMarkdown([SURFACE_TABLES[kind](catalog)]);
  }
}
