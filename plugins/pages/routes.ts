import type { RouteConfig } from '@docusaurus/types';
import { relativePath } from '../../src/base/paths.js';
import { wellFormed } from '../../src/generate/text.js';
import { healthView } from '../views/health.js';
import type { Section } from '../views/model.js';
import { sectionsOf } from '../views/overview.js';
import { packIndexView, packView } from '../views/packs.js';
import { pipelineIndexView, pipelineView } from '../views/pipelines.js';
import { galleryView, recipeView } from '../views/recipes.js';
import type { Site, WholeSite } from '../views/site.js';
import { installView, promptsView, resourcesView } from '../views/surface.js';
import { notesOf, type NoteFolders } from './notes.js';

const INDEXES: Record<Exclude<Section, 'health'>, [component: string, view: (site: Site) => object]> = {
  servers: ['ServersPage', () => ({})],
  packs: ['PackIndexPage', packIndexView],
  pipelines: ['PipelineIndexPage', pipelineIndexView],
  prompts: ['PromptsPage', promptsView],
  resources: ['ResourcesPage', resourcesView],
  install: ['InstallPage', installView],
  cookbook: ['GalleryPage', galleryView],
};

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

function routesOfEdition(site: Site, folders: NoteFolders): RouteConfig[] {
  const { catalog, recipes, map, server, version } = site;
  const indexes = sectionsOf(site).map((section) => {
    const [component, viewOf] = INDEXES[section];
    return route(map.sectionUrl(section), component, viewOf(site));
  });
  if (site.isOverview) return indexes;
  const notes = notesOf(folders, version);
  const noteOn = (name: string): string | undefined => {
    const path = notes.get(`${server}/${name}`) ?? notes.get(name);
    // Aliased, because the path of a route's module is published with the site.
    return path && `@site/${relativePath(folders.siteDir, path)}`;
  };
  return [
    ...indexes,
    ...catalog.packs.map(({ name }, index) =>
      route(map.packUrl(name)!, 'PackPage', packView(site, index), noteOn(name)),
    ),
    ...catalog.pipelines.map(({ id }, index) =>
      route(map.pipelineUrl(id)!, 'PipelinePage', pipelineView(site, index), noteOn(id)),
    ),
    ...recipes.map((proof) => route(map.recipeUrl(proof.recipe.slug)!, 'RecipePage', recipeView(site, proof))),
  ];
}

export function routesOf(whole: WholeSite, folders: NoteFolders): RouteConfig[] {
  return [
    route(whole.sites[0]!.map.sectionUrl('health'), 'HealthPage', healthView(whole)),
    ...whole.sites.flatMap((site) => routesOfEdition(site, folders)),
  ];
}
