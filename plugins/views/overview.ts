import { capitalized } from '../../src/base/words.js';
import { countOf } from '../../src/catalog/counts.js';
import { fingerprint } from '../../src/catalog/create.js';
import { labelOf } from '../versions/version.js';
import type { EditionData, Section, SectionLink, SiteData } from './model.js';
import { dayOf, type Site, type WholeSite } from './site.js';

/** The sections that have something to show. A configured cookbook has its page even while it is empty. */
export function sectionsOf({ isOverview, catalog, config, start }: Site): Exclude<Section, 'health'>[] {
  if (isOverview) return ['servers'];
  const { pipelines, prompts, resources, env, flags } = catalog;
  const contents = {
    packs: true,
    pipelines: pipelines.length,
    prompts: prompts?.length,
    resources: resources?.length,
    install: start || env?.length || flags?.length,
    cookbook: config.cookbook,
  };
  return (Object.keys(contents) as (keyof typeof contents)[]).filter((section) => contents[section]);
}

export const nounOf = ({ catalog }: Site): EditionData['noun'] =>
  catalog.packs.some(({ kind }) => kind === 'pack') ? 'pack' : 'tool';

function linkTo(site: Site, id: Section): SectionLink {
  const { catalog, config, recipes, map } = site;
  const counts: Partial<Record<Section, number>> = {
    packs: countOf('packs', catalog, config),
    pipelines: catalog.pipelines.length,
    prompts: catalog.prompts?.length,
    resources: catalog.resources?.length,
    cookbook: recipes.length,
  };
  const word = id === 'packs' ? `${nounOf(site)}s` : id;
  return { id, title: capitalized(word), to: map.sectionUrl(id), count: counts[id] };
}

function editionData(site: Site): EditionData {
  return {
    server: site.server,
    version: site.version && labelOf(site.version),
    noun: nounOf(site),
    fingerprint: fingerprint(site.catalog),
    sections: sectionsOf(site).map((id) => linkTo(site, id)),
  };
}

export function siteData({ sites, result, stale, checkedAt }: WholeSite): SiteData {
  const editions = sites.map(editionData);
  const [main, data] = [sites[0]!, editions[0]!];
  return {
    ...data,
    sections: [...data.sections, linkTo(main, 'health')],
    editions,
    files: main.map.files(),
    date: dayOf(checkedAt),
    summary: result.summary,
    ranLive: result.recipes.filter(({ status }) => status === 'ran-live').length,
    stale,
  };
}
