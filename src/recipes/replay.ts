import { isDeepStrictEqual } from 'node:util';
import { FileError } from '../base/errors.js';
import type { JsonObject } from '../base/json.js';
import { SCRATCH } from '../mcp/variables.js';
import type { PackResult, StepRun } from '../pipelines/model.js';
import { atLine, drifted, type Verdict } from '../verdicts/model.js';
import { allSteps, type Recipe } from './model.js';
import { unproven, type Outcome } from './outcome.js';
import type { RecipeFile } from './read.js';
import {
  conditionsOf,
  readRecording,
  RECORDING_VERSION,
  recordingFileOf,
  writeRecording,
  type Recording,
} from './recording.js';
import { runRecipe, type Stage } from './run.js';
import type { Project, RunningProject } from './wiring-verdicts.js';

type Answer = Pick<StepRun, 'output' | 'error'>;

/** Gives the answers in order. The scratch folder is what the mask made of its path. */
function playing(answers: readonly Answer[]): Stage {
  const remaining = [...answers];
  const call = async (): Promise<PackResult> => {
    const { output = null, error } = remaining.shift()!;
    return error ? { ok: false, error } : { ok: true, output };
  };
  return { call, scratch: `\${${SCRATCH}}`, mask: (value) => value, packs: [] };
}

/** What a file can hold of an input: YAML has numbers, such as -0, that JSON lacks. */
const asStored = (input: JsonObject): unknown => JSON.parse(JSON.stringify(input));

function changeInConditions(recipe: Recipe, recording: Recording, { catalog }: Project): string | undefined {
  const [steps, now] = [allSteps(recipe), conditionsOf(recipe, catalog)];
  const [called, recorded] = [steps, recording.calls].map((calls) => calls.map(({ pack }) => pack));
  if (!isDeepStrictEqual(called, recorded)) return 'its calls have changed';
  if (now.files !== recording.files) return 'its files have changed';
  const pack = called!.find((name) => now.schemas[name] !== recording.schemas[name]);
  return pack && `the schemas of ${pack} have changed`;
}

async function replayRecording(file: RecipeFile, recording: Recording, project: Project): Promise<Outcome> {
  const { recordedAt, calls } = recording;
  const outdated = (change: string): Outcome =>
    unproven(file, `its recording of ${recordedAt.slice(0, 10)} is out of date and proves nothing: ${change}`);
  const change = changeInConditions(file.recipe, recording, project);
  if (change) return outdated(change);
  const { proof, verdicts } = await runRecipe(file, playing(calls), project);
  const other = proof.run.find(({ input }, index) => input && !isDeepStrictEqual(asStored(input), calls[index]!.input));
  if (other) return outdated(`the input of step "${other.id}" has changed`);
  // The times would be those of the replay.
  const run = proof.run.map(({ started_at, finished_at, ...step }) => step);
  return {
    proof: { ...proof, status: proof.status === 'ran-live' ? 'replayed' : proof.status, recordedAt, run },
    verdicts,
  };
}

/** Holds a recipe's expectations against its recording, if that is still a recording of this recipe. */
export async function replay(file: RecipeFile, project: RunningProject): Promise<Outcome> {
  const typed = Object.keys(project.run?.inputs ?? {}).find((name) => Object.hasOwn(file.recipe.inputs, name));
  if (typed) return unproven(file, `the server is unavailable, and a recording cannot take the input "${typed}"`);
  try {
    const recording = readRecording(project.config.root, file.recipe);
    if (recording) return await replayRecording(file, recording, project);
    return unproven(file, 'the server is unavailable, and the recipe has no recording');
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const place = atLine({ file: error.file, line: error.line ?? 1 });
    const finding = { rule: 'invalid-recipe', severity: 'error', ...place, subject: '', token: '' } as const;
    const { proof } = unproven(file, 'its recording cannot be read');
    return { proof, verdicts: [drifted({ ...finding, message: error.reason })] };
  }
}

/**
 * Saves a masked run that passed. It is replayed first, so that the inputs are saved as a replay will build them, and
 * so that a recording which cannot pass is found by the one who can mend it.
 */
export async function record(file: RecipeFile, run: StepRun[], project: RunningProject): Promise<Verdict[]> {
  const { recipe } = file;
  const { proof, verdicts } = await runRecipe(file, playing(run), project);
  if (proof.status === 'failed') {
    const why = 'It passed live, but is not recorded, since it fails once its secrets are masked.';
    const findings = verdicts.flatMap((verdict) => (verdict.status === 'drifted' ? [verdict.finding] : []));
    return findings.map((finding) => drifted({ ...finding, message: `${why} ${finding.message}` }));
  }
  await writeRecording(project.config.root, recipe, {
    version: RECORDING_VERSION,
    recordedAt: new Date().toISOString(),
    ...conditionsOf(recipe, project.catalog),
    calls: proof.run.map(({ pack, input = {}, output, error }) => ({ pack, input, output, error })),
  });
  project.onProgress?.(`Recorded ${recordingFileOf(recipe)}`);
  return [];
}
