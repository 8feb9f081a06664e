import type { Json, JsonObject } from '../base/json.js';
import { plural } from '../base/words.js';
import type { Catalog } from '../catalog/model.js';
import type { Connection } from '../mcp/connection.js';
import { unfinishedJob } from '../mcp/job-state.js';
import type { PipelineRun, StepRun } from '../pipelines/model.js';
import { runPipeline } from '../pipelines/run.js';
import { drifted, unchecked, verified, type Verdict } from '../verdicts/model.js';
import { describeViolations, outputViolations } from './audit-output.js';
import { whyNotRun } from './guard.js';
import { allSteps, type Recipe } from './model.js';
import { unproven, type Outcome } from './outcome.js';
import type { RecipeFile } from './read.js';
import { judgeServer } from './server-mismatch.js';
import type { Project } from './wiring-verdicts.js';

interface LiveProject extends Project {
  connect: () => Promise<Connection>;
  onProgress?: (message: string) => void;
}

const rule = 'recipe-failed';

function exampleInputs({ inputs }: Recipe): JsonObject {
  const values = Object.entries(inputs).map(([name, input]) => [
    name,
    'example' in input ? input.example : input.default,
  ]);
  return Object.fromEntries(values) as JsonObject;
}

async function withConnection<T>(
  { connect }: LiveProject,
  use: (connection: Connection) => Promise<T> | T,
): Promise<T> {
  const connection = await connect();
  try {
    return await use(connection);
  } finally {
    await connection.close();
  }
}

/** Also names the packs whose output could not be held to a schema. */
async function runExample(
  recipe: Recipe,
  connection: Connection,
  { config, catalog, onProgress }: LiveProject,
): Promise<PipelineRun & { unaudited: Set<string> }> {
  const steps = allSteps(recipe);
  const packs = [...catalog.packs, ...connection.catalog.packs];
  const unaudited = new Set<string>();
  const auditOutput = (pack: string, output: Json): string | undefined => {
    const schema = packs.find((candidate) => candidate.name === pack && candidate.output)?.output;
    const violations = schema && outputViolations(schema, output, config);
    if (!violations) unaudited.add(pack);
    return violations?.length ? describeViolations(violations) : undefined;
  };
  const run = await runPipeline({
    steps,
    inputs: exampleInputs(recipe),
    isExample: true,
    caller: connection,
    packs,
    ambient: config.ambient,
    auditOutput,
    onProgress: (records, index) => {
      const { id, pack, status } = records[index]!;
      if (status === 'running') onProgress?.(`  ${index + 1}/${steps.length} ${id}: ${pack}`);
    },
  });
  return { ...run, unaudited };
}

function masked(steps: StepRun[], { mask }: Connection): StepRun[] {
  return steps.map(({ input, output, error, ...step }) => ({
    ...step,
    ...(input && { input: mask(input) }),
    ...(output !== undefined && { output: mask(output) }),
    ...(error && { error: mask(error) }),
  }));
}

async function runRecipe(file: RecipeFile, connection: Connection, project: LiveProject): Promise<Outcome> {
  const { recipe, locate } = file;
  const { steps, failure, unaudited } = await runExample(recipe, connection, project);
  const run = masked(steps, connection);
  if (failure) {
    const { step, error, place } = failure;
    const message = connection.mask(`Step "${step.id}" (${step.pack}) failed with ${error.code}: ${error.message}`);
    return {
      proof: { recipe, status: 'failed', reason: message, run },
      verdicts: [drifted({ rule, severity: 'error', ...locate(place), subject: step.pack, message })],
    };
  }
  const waiting = steps.find(({ output }) => unfinishedJob(output));
  if (waiting) return unproven(file, `step "${waiting.id}" only started a job; name its tools in server.jobs`, run);
  const unknowns = Array.from(unaudited, (pack) => {
    const path = ['steps', allSteps(recipe).findIndex((step) => step.pack === pack), 'pack'];
    const reason = `${pack} has no output schema that can be used`;
    return unchecked({ rule, ...locate({ path, part: 'value', token: '' }), reason });
  });
  return { proof: { recipe, status: 'ran-live', run }, verdicts: [verified(rule), ...unknowns] };
}

async function prove(file: RecipeFile, listed: Catalog, project: LiveProject): Promise<Outcome> {
  const { recipe } = file;
  const refusal = whyNotRun(recipe, listed, project);
  if (refusal) {
    project.onProgress?.(`Not running ${recipe.file}: ${refusal}.`);
    return unproven(file, refusal);
  }
  project.onProgress?.(`Running ${recipe.file} (${plural(recipe.steps.length, 'step')})`);
  // A connection of its own means a new process and a new scratch folder, so that no recipe sees another's leftovers.
  return withConnection(project, (connection) => runRecipe(file, connection, project));
}

/** Holds the server's list against the catalog, and gives the function that runs a recipe there. */
export async function startLiveRuns(
  project: LiveProject,
): Promise<{ prove: (recipe: RecipeFile) => Promise<Outcome>; verdicts: Verdict[] }> {
  const listed = await withConnection(project, ({ catalog }) => catalog);
  return { prove: (recipe) => prove(recipe, listed, project), verdicts: judgeServer(listed, project) };
}
