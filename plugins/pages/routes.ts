import type { RouteConfig } from '@docusaurus/types';
import { healthView } from '../views/health.js';
import { sectionsOf } from '../views/overview.js';
import { packIndexView, packView } from '../views/packs.js';
import { pipelineIndexView, pipelineView } from '../views/pipelines.js';
import { galleryView, recipeView } from '../views/recipes.js';
import type { Site } from '../views/site.js';
import { wellFormed } from '../../src/generate/text.js';

function asData(view: object): unknown {
  return JSON.parse(JSON.stringify(view, (_key, value) => (typeof value === 'string' ? wellFormed(value) : value)));
}

/**
 * Each page is a component and its own data, in a chunk of its own. No text from a registry or a recipe is ever
 * compiled as Markdown or MDX.
 */
function route(path: string, component: string, view: object, notes?: string): RouteConfig {
  return {
    path,
    exact: true,
    component: `@theme/Packdocs/${component}`,
    props: { view: asData(view) },
    modules: notes ? { Notes: notes } : {},
  };
}

export function routesOf(site: Site, notes: ReadonlyMap<string, string>): RouteConfig[] {
  const { catalog, recipes } = site.result;
  const { map } = site;
  const indexes = {
    packs: () => route(map.sections.packs, 'PackIndexPage', packIndexView(site)),
    pipelines: () => route(map.sections.pipelines, 'PipelineIndexPage', pipelineIndexView(site)),
    cookbook: () => route(map.sections.cookbook, 'GalleryPage', galleryView(site)),
    health: () => route(map.sections.health, 'HealthPage', healthView(site)),
  };
  return [
    ...sectionsOf(site).map((section) => indexes[section]()),
    ...catalog.packs.map(({ name }, index) =>
      route(map.packUrl(name)!, 'PackPage', packView(site, index), notes.get(name)),
    ),
    ...catalog.pipelines.map(({ id }, index) =>
      route(map.pipelineUrl(id)!, 'PipelinePage', pipelineView(site, index), notes.get(id)),
    ),
    ...recipes.map((proof) => route(map.recipeUrl(proof.recipe.slug)!, 'RecipePage', recipeView(site, proof))),
  ];
}
