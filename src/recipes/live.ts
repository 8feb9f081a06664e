import { plural } from '../base/words.js';
import type { Catalog } from '../catalog/model.js';
import { connect, listCatalog } from '../mcp/index.js';
import { whyNotRun } from './guard.js';
import { inputsOf } from './inputs.js';
import { allSteps } from './model.js';
import { unproven, type Outcome, type Prover } from './outcome.js';
import type { RecipeFile } from './read.js';
import { record } from './replay.js';
import { runRecipe, type Stage } from './run.js';
import { writeScratchFiles } from './scratch-files.js';
import { judgeServer } from './server-mismatch.js';
import type { RunningProject } from './wiring-verdicts.js';

/** A connection of its own means a new process and a new scratch folder, so that no recipe sees another's leftovers. */
async function runOnServer(file: RecipeFile, project: RunningProject): Promise<Outcome> {
  const { recipe } = file;
  const { config, run, onProgress } = project;
  const [inputs, { length }] = [inputsOf(recipe, run?.inputs), allSteps(recipe)];
  const onStep: Stage['onStep'] = ({ id, pack }, index) => onProgress?.(`  ${index + 1}/${length} ${id}: ${pack}`);
  onProgress?.(`Running ${recipe.file} (${plural(length, 'step')})`);
  const connection = await connect(config, (scratch) => writeScratchFiles(scratch, recipe.files));
  try {
    return await runRecipe(file, { ...connection, packs: connection.catalog.packs, inputs, onStep }, project);
  } finally {
    await connection.close();
  }
}

async function prove(file: RecipeFile, listed: Catalog, project: RunningProject): Promise<Outcome> {
  const refusal = whyNotRun(file.recipe, listed, project);
  if (refusal) {
    project.onProgress?.(`Not running ${file.recipe.file}: ${refusal}.`);
    return unproven(file, refusal);
  }
  const outcome = await runOnServer(file, project);
  if (!project.run?.record || outcome.proof.status !== 'ran-live') return outcome;
  return { ...outcome, verdicts: [...outcome.verdicts, ...(await record(file, outcome.proof.run, project))] };
}

/** Holds the server's list against the catalog, and gives the function that runs a recipe there. */
export async function startLiveRuns(project: RunningProject): Promise<Prover> {
  const listed = await listCatalog(project.config);
  return { prove: (recipe) => prove(recipe, listed, project), verdicts: judgeServer(listed, project) };
}
