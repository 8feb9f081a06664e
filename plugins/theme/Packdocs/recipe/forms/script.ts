import type { JsonObject } from '../../../../../src/base/json.js';
import { referencesIn, type PlacedReference } from '../../../../../src/pipelines/resolve.js';
import type { StepView } from '../../../../views/model.js';
import type { RecipeView, ServerView } from '../../../../views/recipe-model.js';

/** All that a script is written from. */
export interface Script {
  view: RecipeView;
  server: ServerView;
  inputs: JsonObject;
}

export const callsOf = ({ setup, steps }: RecipeView): StepView[] => [...setup, ...steps];

export const referencesOf = (view: RecipeView): PlacedReference[] =>
  referencesIn(callsOf(view).map(({ input }) => input));

export function usesScratch({ view, server }: Script): boolean {
  const settings = 'command' in server ? [...server.command, ...Object.values(server.env)] : [];
  return (
    Object.keys(view.files).length > 0 ||
    referencesOf(view).some(({ root }) => root === 'scratch') ||
    settings.flat().some((piece) => typeof piece === 'object' && 'scratch' in piece)
  );
}

/** Joins what is there. */
export const lines = (parts: (string | false | undefined)[], between = '\n'): string =>
  parts.filter(Boolean).join(between);

/** Why the steps cannot run as they are written, if they cannot. */
export function unfilledIn(view: RecipeView): string | undefined {
  const calls = callsOf(view);
  const unknown = calls.find(({ input }) => input === null);
  if (unknown) return `the input of step ${unknown.id} is built at run time`;
  const isDangling = ({ root, step, path, at }: PlacedReference): boolean =>
    root === 'inputs'
      ? !view.inputs.some(({ name }) => name === path[0])
      : root !== 'scratch' && !calls.slice(0, at[0] as number).some(({ id }) => id === step);
  const dangling = referencesOf(view).find(isDangling);
  if (dangling) return `nothing fills in ${dangling.text}`;
  return view.status === 'failed' ? 'this recipe does not work on the server as it is today' : undefined;
}
