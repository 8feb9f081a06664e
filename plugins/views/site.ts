import type { LoadContext } from '@docusaurus/types';
import { appendTo } from '../../src/base/group-by.js';
import type { Pack, Step } from '../../src/catalog/model.js';
import type { Parser } from '../../src/claims/document/markdown.js';
import type { Checked } from '../gate/check-site.js';
import type { Existing } from '../pages/existing.js';
import { placeSite, type SiteMap } from '../pages/site-map.js';
import type { SiteOptions } from '../preset/options.js';
import type { Edition } from '../versions/editions.js';
import { startOf, type Start } from './launch.js';
import type { Neighbours, PageLink } from './model.js';
import { sourceLinker, type SourceLinker } from './source-links.js';

interface Sources {
  context: LoadContext;
  options: SiteOptions;
  existing: Existing;
  parser: Parser;
}

/** All that an edition's pages are made from, with the look-ups that keep one from costing a pass over the catalog. */
export interface Site extends Sources, Edition {
  map: SiteMap;
  start?: Start;
  packs: ReadonlyMap<string, Pack>;
  recipesByPack: ReadonlyMap<string, PageLink[]>;
  pipelinesByPack: ReadonlyMap<string, PageLink[]>;
  sourceLink: SourceLinker;
}

export interface WholeSite extends Checked {
  /** One for each edition. The first is about today, and the whole project. */
  sites: Site[];
  checkedAt: string;
}

const NEIGHBOURS = 26;

export const dayOf = (isoTime: string): string => isoTime.slice(0, 'YYYY-MM-DD'.length);

function usersByPack(users: { link: PageLink; steps: Step[] }[]): Map<string, PageLink[]> {
  const byPack = new Map<string, PageLink[]>();
  for (const { link, steps } of users) {
    for (const pack of new Set(steps.map((step) => step.pack))) appendTo(byPack, pack, link);
  }
  return byPack;
}

function openEdition(edition: Edition, sources: Sources, linkToSource: SourceLinker): Site {
  const { context, options, existing } = sources;
  const { catalog, recipes, version } = edition;
  const map = placeSite(edition, existing, { baseUrl: context.baseUrl, routeBasePath: options.routeBasePath });
  return {
    ...sources,
    ...edition,
    map,
    start: startOf(edition, options),
    packs: new Map(catalog.packs.map((pack) => [pack.name, pack])),
    recipesByPack: usersByPack(
      recipes.map(({ recipe: { title, slug, steps } }) => ({ link: { label: title, to: map.recipeUrl(slug) }, steps })),
    ),
    pipelinesByPack: usersByPack(
      catalog.pipelines.map(({ id, steps }) => ({ link: { label: id, to: map.pipelineUrl(id) }, steps })),
    ),
    // The lines of a frozen version are not those of the commit that is built.
    sourceLink: version ? (place) => ({ label: linkToSource(place).label }) : linkToSource,
  };
}

export function openSite(checked: Checked, sources: Sources): WholeSite {
  const linkToSource = sourceLinker(checked.result.config.root, sources.options, sources.context.siteConfig);
  const sites = checked.editions.map((edition) => openEdition(edition, sources, linkToSource));
  return { ...checked, sites, checkedAt: new Date().toISOString() };
}

/** The entries around one, for its sidebar. A whole list on each page would grow with the square of the catalog. */
export function neighboursOf<Entry>(entries: Entry[], index: number, linkTo: (entry: Entry) => PageLink): Neighbours {
  const start = Math.max(0, Math.min(index - NEIGHBOURS / 2, entries.length - NEIGHBOURS));
  return { links: entries.slice(start, start + NEIGHBOURS).map(linkTo), total: entries.length };
}
