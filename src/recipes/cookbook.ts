import type { Connection } from '../mcp/connection.js';
import { drifted, verified, type Verdict } from '../verdicts/model.js';
import { findRecipeFiles } from './files.js';
import type { RecipeProof } from './model.js';
import { unproven, type Outcome } from './outcome.js';
import { readRecipes } from './read.js';
import { wireRecipe, type WiredRecipe } from './wire.js';
import { wiringVerdicts, type Project } from './wiring-verdicts.js';

export interface CookbookOptions extends Project {
  /** The recipes to check. Default: all in the cookbook. */
  files?: string[];
  /** Opens a fresh connection to the configured server. Without it, nothing is run. */
  connect?: () => Promise<Connection>;
  onProgress?: (message: string) => void;
}

export interface CookbookResult {
  verdicts: Verdict[];
  proofs: RecipeProof[];
}

type Prove = (recipe: WiredRecipe) => Outcome | Promise<Outcome>;

/** Offline, none of the code of a live run is loaded. */
async function startProving(options: CookbookOptions): Promise<{ prove: Prove; verdicts: Verdict[] }> {
  const { config, connect, files } = options;
  if (connect && files?.length !== 0) return (await import('./live.js')).startLiveRuns({ ...options, connect });
  const reason = config.server ? 'this check was not a live one' : 'no server is configured';
  return { prove: (recipe) => unproven(recipe, reason), verdicts: [] };
}

function outcomeOf(wired: WiredRecipe, prove: Prove): ReturnType<Prove> {
  const { recipe, wiring } = wired;
  const [error] = wiring.errors;
  if (error) return { proof: { recipe, status: 'failed', reason: error.message, run: [] }, verdicts: [] };
  const isKnown = recipe.steps.length > 0 && recipe.steps.every(({ input }) => input !== null);
  return isKnown ? prove(wired) : unproven(wired, 'the catalog does not give all the steps of its pipeline');
}

/** Checks the form and the wiring of each recipe and, given a server, runs it there. */
export async function checkCookbook(options: CookbookOptions): Promise<CookbookResult> {
  const { config, catalog, files: named, onProgress } = options;
  const files = named ?? findRecipeFiles(config);
  if (config.cookbook && !named && files.length === 0) onProgress?.(`There are no recipes in ${config.cookbook}.`);

  const { recipes, findings } = readRecipes(config, files);
  const { prove, verdicts: ofServer } = await startProving(options);
  const verdicts = [findings.map(drifted), ofServer];
  const proofs: RecipeProof[] = [];
  for (const file of recipes) {
    const wired = wireRecipe(file, options);
    const outcome = await outcomeOf(wired, prove);
    verdicts.push([verified('invalid-recipe')], wiringVerdicts(wired.wiring, wired.locate, catalog), outcome.verdicts);
    proofs.push(outcome.proof);
  }
  return { verdicts: verdicts.flat(), proofs };
}
