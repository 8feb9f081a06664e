import { didYouMean } from '../base/nearest.js';
import type { Pipeline } from '../catalog/model.js';
import type { Place } from '../pipelines/model.js';
import { referencesIn } from '../pipelines/resolve.js';
import { emptyWiring, type Wiring, type WiringProblem } from '../pipelines/wiring-report.js';
import type { Recipe } from './model.js';
import type { RecipeFile } from './read.js';
import { wiringOf, type Project } from './wiring-verdicts.js';

export interface WiredRecipe extends RecipeFile {
  wiring: Wiring;
}

const PIPELINE: Place = { path: ['pipeline'], part: 'value', token: '' };

function absentPipeline(id: string, { catalog }: Project): Wiring {
  const problem = (message: string): WiringProblem[] => [{ ...PIPELINE, subject: id, message }];
  if (catalog.pipelinesUnknown) return { ...emptyWiring(), unchecked: problem('a list of tools names no pipelines') };
  const ids = catalog.pipelines.map((pipeline) => pipeline.id);
  return { ...emptyWiring(), errors: problem(`There is no pipeline "${id}".${didYouMean(id, ids)}`) };
}

/** An input that nothing reads would seem to have an effect on the recipe's page, and have none. */
function unreadInputs({ inputs, prompt = '' }: Recipe, { id, steps }: Pipeline): WiringProblem[] {
  if (steps.some(({ input }) => input === null)) return [];
  const references = referencesIn([prompt, ...steps.flatMap(({ input, expect = null }) => [input, expect])]);
  const read = references.flatMap(({ step, path }) => (step === undefined ? [String(path[0])] : []));
  return Object.keys(inputs)
    .filter((name) => !read.includes(name))
    .map((name) => ({
      path: ['inputs', name],
      part: 'key',
      token: name,
      subject: id,
      message: `${id} has no input "${name}".${didYouMean(name, read)}`,
    }));
}

/** The steps of a pipeline are not in the recipe's file, so all that concerns them points at the `pipeline` key. */
function wireToPipeline({ recipe: written, locate }: RecipeFile, pipeline: Pipeline, project: Project): WiredRecipe {
  const recipe = { ...written, steps: pipeline.steps };
  const wiring = wiringOf(recipe, project);
  const named = wiring.errors.map((problem) =>
    problem.path[0] === 'steps'
      ? { ...problem, subject: pipeline.id, message: `In ${pipeline.id}: ${problem.message}` }
      : problem,
  );
  const distinct = new Map(named.map((problem) => [problem.message, problem]));
  return {
    recipe,
    locate: (place) => locate(place.path[0] === 'steps' ? PIPELINE : place),
    wiring: { ...wiring, errors: [...distinct.values(), ...unreadInputs(recipe, pipeline)], warnings: [] },
  };
}

/** Gives a recipe the steps of its pipeline, if it names one, and checks its wiring. */
export function wireRecipe(file: RecipeFile, project: Project): WiredRecipe {
  const id = file.recipe.pipeline;
  if (id === undefined) return { ...file, wiring: wiringOf(file.recipe, project) };
  const pipeline = project.catalog.pipelines.find((candidate) => candidate.id === id);
  return pipeline ? wireToPipeline(file, pipeline, project) : { ...file, wiring: absentPipeline(id, project) };
}
