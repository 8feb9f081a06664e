import { typesOf } from '../../src/catalog/schema.js';
import type { RecipeInput, RecipeProof } from '../../src/recipes/model.js';
import { adviceOf } from './advice.js';
import { typeLabel } from '../../src/generate/fields.js';
import { flowOf } from './flow.js';
import type { GalleryView, InputView, RecipeView } from './model.js';
import type { Site } from './site.js';
import { stepViews } from './steps.js';
import { textOrEmpty } from '../../src/generate/text.js';

const BUNDLED_REST = { url: 'http://127.0.0.1:8787/api/v1/packs', command: 'packdocs serve --http 8787' };

/** MCP has no plain HTTP call, so curl is shown only for a server that is known to have a REST route. */
function restOf({ options, result }: Site): RecipeView['rest'] {
  if (options.restUrl !== undefined) return { url: options.restUrl.replace(/\/$/, '') };
  const command = result.config.server?.command ?? [];
  const isBundled = command.some(
    (word, index) => /(^|[/\\])packdocs(\.mjs)?$/.test(word) && command[index + 1] === 'serve',
  );
  return isBundled ? BUNDLED_REST : undefined;
}

function inputView(name: string, { example, ...schema }: RecipeInput): InputView {
  return {
    name,
    description: textOrEmpty(schema.description),
    type: typeLabel(schema),
    types: typesOf(schema),
    choices: Array.isArray(schema.enum) ? schema.enum : schema.type === 'boolean' ? [true, false] : undefined,
    value: example === undefined ? schema.default : example,
    schema,
  };
}

export function recipeView(site: Site, { recipe, status, reason, run }: RecipeProof): RecipeView {
  const { title, description = '', tags, prompt, pipeline, slug, file } = recipe;
  const steps = stepViews(site, recipe.steps, run);
  return {
    title,
    description,
    tags,
    status,
    reason,
    prompt,
    inputs: Object.entries(recipe.inputs).map(([name, input]) => inputView(name, input)),
    steps,
    definition: { name: slug, steps: recipe.steps.map(({ expectExample, ...step }) => step) },
    pipeline: pipeline === undefined ? undefined : { label: pipeline, to: site.map.pipelineUrl(pipeline) },
    flow: flowOf(steps),
    advice: adviceOf(site, recipe),
    rest: restOf(site),
    envelope: site.result.config.server?.envelope?.split('.') ?? [],
    source: site.sourceLink({ file }),
  };
}

export function galleryView({ result, map }: Site): GalleryView {
  return {
    recipes: result.recipes.map(({ recipe: { title, slug, description = '', tags, steps }, status }) => ({
      title,
      to: map.recipeUrl(slug)!,
      description,
      tags,
      chain: steps.map(({ pack }) => pack),
      status,
    })),
  };
}
