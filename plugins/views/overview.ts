import { countOf } from '../../src/catalog/counts.js';
import { fingerprint } from '../../src/catalog/create.js';
import type { Section, SiteData } from './model.js';
import type { Site } from './site.js';

/** The sections that have something to show. A configured cookbook has its page even while it is empty. */
export function sectionsOf({ result: { catalog, config } }: Site): Section[] {
  return [
    'packs' as const,
    ...(catalog.pipelines.length > 0 ? (['pipelines'] as const) : []),
    ...(config.cookbook ? (['cookbook'] as const) : []),
    'health' as const,
  ];
}

export function siteData(site: Site): SiteData {
  const { catalog, config, recipes, summary } = site.result;
  const counts: Partial<Record<Section, number>> = {
    packs: countOf('packs', catalog, config),
    pipelines: catalog.pipelines.length,
    cookbook: recipes.length,
  };
  return {
    sections: sectionsOf(site).map((id) => ({ id, to: site.map.sections[id], count: counts[id] })),
    files: site.map.files,
    fingerprint: fingerprint(catalog),
    date: site.checkedAt.slice(0, 'YYYY-MM-DD'.length),
    summary,
    ranLive: recipes.filter(({ status }) => status === 'ran-live').length,
  };
}
