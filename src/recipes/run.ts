import { isDeepStrictEqual } from 'node:util';
import type { Json, JsonObject } from '../base/json.js';
import type { Pack } from '../catalog/model.js';
import type { Connection } from '../mcp/connection.js';
import { unfinishedJob } from '../mcp/job-state.js';
import type { StepRun } from '../pipelines/model.js';
import { runPipeline } from '../pipelines/run.js';
import { drifted, unchecked, verified } from '../verdicts/model.js';
import { describeViolations, outputViolations } from './audit-output.js';
import { inputsOf } from './inputs.js';
import { allSteps } from './model.js';
import { unproven, type Outcome } from './outcome.js';
import type { RecipeFile } from './read.js';
import type { Project } from './wiring-verdicts.js';

/** What answers the calls of a recipe: a server, or a recording of one. */
export interface Stage extends Pick<Connection, 'call' | 'scratch' | 'mask'> {
  /** What it lists, for the schemas that the catalog lacks. */
  packs: readonly Pack[];
  /** Default: the examples. */
  inputs?: JsonObject;
  onStep?: (step: StepRun, index: number) => void;
}

const rule = 'recipe-failed';

function masked(steps: StepRun[], { mask }: Stage): StepRun[] {
  return steps.map(({ input, output, error, ...step }) => ({
    ...step,
    ...(input && { input: mask(input) }),
    ...(output !== undefined && { output: mask(output) }),
    ...(error && { error: mask(error) }),
  }));
}

/** Runs the setup and the steps, and holds each output to its schema and to what is expected of it. */
export async function runRecipe(file: RecipeFile, stage: Stage, { config, catalog }: Project): Promise<Outcome> {
  const { recipe, locate } = file;
  const [definition, examples] = [allSteps(recipe), inputsOf(recipe)];
  const { inputs = examples, scratch, onStep } = stage;
  const packs = [...catalog.packs, ...stage.packs];
  const unaudited = new Set<string>();
  const auditOutput = (pack: string, output: Json): string | undefined => {
    const schema = packs.find((candidate) => candidate.name === pack && candidate.output)?.output;
    const violations = schema && outputViolations(schema, output, config);
    if (!violations) unaudited.add(pack);
    return violations?.length ? describeViolations(violations) : undefined;
  };
  const { steps, failure } = await runPipeline({
    steps: definition,
    inputs,
    isExample: isDeepStrictEqual(inputs, examples),
    caller: stage,
    scratch,
    packs,
    ambient: config.ambient,
    auditOutput,
    onProgress: (records, index) => records[index]!.status === 'running' && onStep?.(records[index]!, index),
  });

  const run = masked(steps, stage);
  if (failure) {
    const { step, error, place } = failure;
    const message = stage.mask(`Step "${step.id}" (${step.pack}) failed with ${error.code}: ${error.message}`);
    return {
      proof: { recipe, status: 'failed', reason: message, run },
      verdicts: [drifted({ rule, severity: 'error', ...locate(place), subject: step.pack, message })],
    };
  }
  const waiting = steps.find(({ output }) => unfinishedJob(output));
  if (waiting) return unproven(file, `step "${waiting.id}" only started a job; name its tools in server.jobs`, run);
  const unknowns = Array.from(unaudited, (pack) => {
    const path = ['steps', definition.findIndex((step) => step.pack === pack), 'pack'];
    const reason = `${pack} has no output schema that can be used`;
    return unchecked({ rule, ...locate({ path, part: 'value', token: '' }), reason });
  });
  return { proof: { recipe, status: 'ran-live', run }, verdicts: [verified(rule), ...unknowns] };
}
