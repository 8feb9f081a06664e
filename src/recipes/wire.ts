import { didYouMean } from '../base/nearest.js';
import type { Pipeline } from '../catalog/model.js';
import type { Place } from '../pipelines/model.js';
import { referencesIn } from '../pipelines/resolve.js';
import { emptyWiring, type Wiring, type WiringProblem } from '../pipelines/wiring-report.js';
import type { Locate } from './front-matter.js';
import { allSteps, type Recipe } from './model.js';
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
function unreadInputs(recipe: Recipe, id: string): WiringProblem[] {
  const { inputs, prompt = '' } = recipe;
  const steps = allSteps(recipe);
  if (steps.some(({ input }) => input === null)) return [];
  const references = referencesIn([prompt, ...steps.flatMap(({ input, expect = null }) => [input, expect])]);
  const read = references.flatMap(({ root, path }) => (root === 'inputs' ? [String(path[0])] : []));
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

/** The engine counts the setup and the steps as one list. Those of a pipeline are in the file only as its id. */
function placeInFile(place: Place, { setup, pipeline }: Recipe): Place {
  const [top, index, ...rest] = place.path;
  if (top !== 'steps' || typeof index !== 'number') return place;
  if (index < setup.length) return { ...place, path: ['setup', index, ...rest] };
  return pipeline === undefined ? { ...place, path: ['steps', index - setup.length, ...rest] } : PIPELINE;
}

function wiringOfRecipe(recipe: Recipe, project: Project): Wiring {
  return wiringOf({ ...recipe, steps: allSteps(recipe), hasScratch: true }, project);
}

function wiringOfPipeline(recipe: Recipe, pipeline: Pipeline, project: Project): Wiring {
  const wiring = wiringOfRecipe(recipe, project);
  const isInPipeline = (problem: WiringProblem): boolean => placeInFile(problem, recipe) === PIPELINE;
  const named = wiring.errors.map((problem) =>
    isInPipeline(problem)
      ? { ...problem, subject: pipeline.id, message: `In ${pipeline.id}: ${problem.message}` }
      : problem,
  );
  const distinct = new Map(named.map((problem) => [problem.message, problem]));
  const warnings = wiring.warnings.filter((problem) => !isInPipeline(problem));
  return { ...wiring, errors: [...distinct.values(), ...unreadInputs(recipe, pipeline.id)], warnings };
}

/** Gives a recipe the steps of its pipeline, if it names one, and checks its wiring. */
export function wireRecipe(file: RecipeFile, project: Project): WiredRecipe {
  const id = file.recipe.pipeline;
  const locate: Locate = (place) => file.locate(placeInFile(place, file.recipe));
  if (id === undefined) return { ...file, locate, wiring: wiringOfRecipe(file.recipe, project) };
  const pipeline = project.catalog.pipelines.find((candidate) => candidate.id === id);
  if (!pipeline) return { ...file, wiring: absentPipeline(id, project) };
  const recipe = { ...file.recipe, steps: pipeline.steps };
  return { ...file, recipe, locate, wiring: wiringOfPipeline(recipe, pipeline, project) };
}
