import type { LoadContext } from '@docusaurus/types';
import { appendTo } from '../../src/base/group-by.js';
import type { Pack, Step } from '../../src/catalog/model.js';
import type { CheckResult } from '../../src/check/check.js';
import type { Parser } from '../../src/claims/document/markdown.js';
import type { Existing } from '../pages/existing.js';
import type { SiteMap } from '../pages/site-map.js';
import type { SiteOptions } from '../preset/options.js';
import type { Neighbours, PageLink } from './model.js';
import { sourceLinker, type SourceLinker } from './source-links.js';

interface Sources {
  context: LoadContext;
  options: SiteOptions;
  result: CheckResult;
  map: SiteMap;
  existing: Existing;
  parser: Parser;
}

/** All that a page is made from, with the look-ups that keep one page from costing a pass over the catalog. */
export interface Site extends Sources {
  checkedAt: string;
  packs: ReadonlyMap<string, Pack>;
  recipesByPack: ReadonlyMap<string, PageLink[]>;
  pipelinesByPack: ReadonlyMap<string, PageLink[]>;
  sourceLink: SourceLinker;
}

const NEIGHBOURS = 26;

function usersByPack(users: { link: PageLink; steps: Step[] }[]): Map<string, PageLink[]> {
  const byPack = new Map<string, PageLink[]>();
  for (const { link, steps } of users) {
    for (const pack of new Set(steps.map((step) => step.pack))) appendTo(byPack, pack, link);
  }
  return byPack;
}

export function openSite(sources: Sources): Site {
  const { context, options, result, map } = sources;
  const { catalog, recipes, config } = result;
  return {
    ...sources,
    checkedAt: new Date().toISOString(),
    packs: new Map(catalog.packs.map((pack) => [pack.name, pack])),
    recipesByPack: usersByPack(
      recipes.map(({ recipe: { title, slug, steps } }) => ({ link: { label: title, to: map.recipeUrl(slug) }, steps })),
    ),
    pipelinesByPack: usersByPack(
      catalog.pipelines.map(({ id, steps }) => ({ link: { label: id, to: map.pipelineUrl(id) }, steps })),
    ),
    sourceLink: sourceLinker(config.root, options, context.siteConfig),
  };
}

/** The entries around one, for its sidebar. A whole list on each page would grow with the square of the catalog. */
export function neighboursOf<Entry>(entries: Entry[], index: number, linkTo: (entry: Entry) => PageLink): Neighbours {
  const start = Math.max(0, Math.min(index - NEIGHBOURS / 2, entries.length - NEIGHBOURS));
  return { links: entries.slice(start, start + NEIGHBOURS).map(linkTo), total: entries.length };
}
