import { whyUnavailable } from '../mcp/variables.js';
import { PackdocsError } from '../base/errors.js';
import type { ReadFile } from '../base/file-cache.js';
import { drifted, unchecked, verified, type Verdict } from '../verdicts/model.js';
import { findRecipeFiles } from './files.js';
import { allSteps, type RecipeProof } from './model.js';
import { unproven, type Prove, type Prover } from './outcome.js';
import { readRecipes, type RecipeFile } from './read.js';
import { judgeSkeleton } from './skeleton.js';
import { wireRecipe, type WiredRecipe } from './wire.js';
import { wiringVerdicts, type RunningProject } from './wiring-verdicts.js';

export interface CookbookOptions extends RunningProject {
  /** The recipes to check. Default: all in the cookbook. */
  files?: string[];
  /** Default: from the disk. */
  read?: ReadFile;
  /** Whether to run them, where a server is configured. */
  live?: boolean;
}

export interface CookbookResult {
  verdicts: Verdict[];
  proofs: RecipeProof[];
}

const provingNothing = (reason: string): Prover => ({ prove: (recipe) => unproven(recipe, reason), verdicts: [] });

/** Offline, none of the code of a live run is loaded. */
async function startProving(options: CookbookOptions): Promise<Prover> {
  const { config, live, files, run, onProgress } = options;
  if (run?.record && !config.server) throw new PackdocsError('Nothing can be recorded: no "server" is configured.');
  if (!config.server) return provingNothing('no server is configured');
  if (!live || files?.length === 0) return provingNothing('this check was not a live one');
  const absent = whyUnavailable(config);
  if (!absent) return (await import('./live.js')).startLiveRuns(options);
  if (run?.record) throw new PackdocsError(`Nothing can be recorded while ${absent}.`);
  onProgress?.(`No recipe runs live, since ${absent}.`);
  const reason = `the server is unavailable, since ${absent}`;
  const verdicts = [unchecked({ rule: 'server-mismatch', file: config.file ?? 'config', line: 1, token: '', reason })];
  if (config.live.whenUnavailable === 'skip') return { ...provingNothing(reason), verdicts };
  const { replay } = await import('./replay.js');
  return { prove: (recipe) => replay(recipe, options), verdicts };
}

function outcomeOf(wired: WiredRecipe, prove: Prove): ReturnType<Prove> {
  const { recipe, wiring } = wired;
  const [error] = wiring.errors;
  if (error) return { proof: { recipe, status: 'failed', reason: error.message, run: [] }, verdicts: [] };
  const isKnown = recipe.steps.length > 0 && allSteps(recipe).every(({ input }) => input !== null);
  return isKnown ? prove(wired) : unproven(wired, 'the catalog does not give all the steps of its pipeline');
}

/** Few recipes have such a link, and it takes a look at the whole site. */
async function judgeLinks(recipes: RecipeFile[], project: RunningProject): Promise<Verdict[]> {
  const linking = recipes.filter(({ recipe }) => /\][(:]\s*<?\//.test(recipe.body));
  if (linking.length === 0) return [];
  return (await (await import('./site-links.js')).judgeSiteLinks(linking, project)).map(drifted);
}

/** Checks the form and the wiring of each recipe and, given a server, runs it there. */
export async function checkCookbook(options: CookbookOptions): Promise<CookbookResult> {
  const { config, catalog, files: named, onProgress } = options;
  const files = named ?? findRecipeFiles(config);
  if (config.cookbook && !named && files.length === 0) onProgress?.(`There are no recipes in ${config.cookbook}.`);

  const { recipes, findings } = readRecipes(config, files, options.read);
  const { prove, verdicts: ofServer } = await startProving(options);
  const verdicts = [findings.map(drifted), await judgeLinks(recipes, options), ofServer];
  const proofs: RecipeProof[] = [];
  for (const file of recipes) {
    const placeholders = judgeSkeleton(file);
    verdicts.push(placeholders.length > 0 ? placeholders.map(drifted) : [verified('invalid-recipe')]);
    // A skeleton is no recipe to publish, but its author runs it to see what to expect.
    if (!options.run && placeholders.some(({ severity }) => severity === 'error')) continue;
    const wired = wireRecipe(file, options);
    const outcome = await outcomeOf(wired, prove);
    verdicts.push(wiringVerdicts(wired.wiring, wired.locate, catalog), outcome.verdicts);
    proofs.push(outcome.proof);
  }
  return { verdicts: verdicts.flat(), proofs };
}
