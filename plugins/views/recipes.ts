import { allSteps, type Recipe, type RecipeProof } from '../../src/recipes/model.js';
import { keyWords } from '../../src/registry/docs/words.js';
import { adviceOf } from './advice.js';
import { flowOf } from './flow.js';
import { inputViews } from './inputs.js';
import type { GalleryView, RecipeView } from './recipe-model.js';
import { runnersOf } from './runners.js';
import { dayOf, type Site } from './site.js';
import { stepViews } from './steps.js';

export function recipeView(site: Site, proof: RecipeProof): RecipeView {
  const { recipe, status, reason, recordedAt, run } = proof;
  const { title, description = '', tags, prompt, files, pipeline, file } = recipe;
  const steps = stepViews(site, allSteps(recipe), run);
  const setup = steps.splice(0, recipe.setup.length);
  return {
    title,
    description,
    tags,
    status,
    reason,
    recordedOn: recordedAt && dayOf(recordedAt),
    prompt,
    inputs: inputViews(site, recipe),
    files,
    setup,
    steps,
    runners: runnersOf(site, proof),
    pipeline: pipeline === undefined ? undefined : { label: pipeline, to: site.map.pipelineUrl(pipeline) },
    flow: flowOf(steps),
    advice: adviceOf(site, recipe),
    source: site.sourceLink({ file }),
  };
}

function wordsOf({ packs }: Site, { prompt, inputs, steps, body }: Recipe): string {
  const about = [...Object.values(inputs), ...steps.map(({ pack }) => packs.get(pack))].map((it) => it?.description);
  return [...new Set(keyWords([prompt, body, ...about].join(' ')))].join(' ');
}

export function galleryView(site: Site): GalleryView {
  return {
    recipes: site.recipes.map(({ recipe, status }) => ({
      title: recipe.title,
      to: site.map.recipeUrl(recipe.slug)!,
      description: recipe.description ?? '',
      tags: recipe.tags,
      chain: recipe.steps.map(({ pack }) => pack),
      status,
      words: wordsOf(site, recipe),
    })),
  };
}
