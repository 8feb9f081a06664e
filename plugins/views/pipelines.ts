import { flowOf } from './flow.js';
import type { PipelineIndexView, PipelineView } from './model.js';
import { neighboursOf, type Site } from './site.js';
import { stepViews } from './steps.js';
import { summaryOf, textOrEmpty } from '../../src/generate/text.js';

export function pipelineView(site: Site, index: number): PipelineView {
  const { catalog, recipes } = site;
  const pipeline = catalog.pipelines[index]!;
  const steps = stepViews(site, pipeline.steps);
  return {
    id: pipeline.id,
    name: textOrEmpty(pipeline.name),
    summary: summaryOf(pipeline.description),
    description: textOrEmpty(pipeline.description),
    flow: flowOf(steps),
    steps,
    source: pipeline.source && site.sourceLink(pipeline.source),
    recipes: recipes
      .filter(({ recipe }) => recipe.pipeline === pipeline.id)
      .map(({ recipe }) => ({ label: recipe.title, to: site.map.recipeUrl(recipe.slug) })),
    neighbours: neighboursOf(catalog.pipelines, index, ({ id }) => ({ label: id, to: site.map.pipelineUrl(id) })),
  };
}

export function pipelineIndexView({ catalog, map }: Site): PipelineIndexView {
  return {
    pipelines: catalog.pipelines.map(({ id, name, description, steps }) => ({
      label: id,
      to: map.pipelineUrl(id),
      summary: summaryOf(description ?? name),
      chain: steps.map(({ pack }) => pack),
    })),
  };
}
