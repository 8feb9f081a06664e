import { LIMITS } from '../base/limits.js';
import { plural } from '../base/words.js';
import { jsonInside } from '../pipelines/json-text.js';
import type { StepRun } from '../pipelines/model.js';
import type { RecipeProof } from '../recipes/model.js';
import { painter, printable, wantsColor, type Paint } from './terminal.js';

const LABELS = {
  'ran-live': ['green', 'passed '],
  replayed: ['yellow', 'replayed'],
  'schemas-only': ['yellow', 'not run'],
  failed: ['red', 'failed '],
} as const;

function noteOn({ status, reason, recordedAt }: RecipeProof): string {
  if (status === 'schemas-only') return `  Checked against schemas only. ${reason}`;
  return recordedAt ? `  Held against its recording of ${recordedAt.slice(0, 10)}.` : '';
}

/** As JSON, which can be pasted under `expect`. */
function answerOf({ output, error }: StepRun): string[] {
  if (output === undefined) return error ? [`error ${error.code}: ${error.message}`] : [];
  const text = JSON.stringify(jsonInside(output) ?? output, null, 2);
  const rest = text.length > LIMITS.shownOutputCharacters ? ['… "--format json" gives all of it.'] : [];
  return [...text.slice(0, LIMITS.shownOutputCharacters).split('\n'), ...rest];
}

function stepLines(step: StepRun, paint: Paint): string[] {
  const heading = printable(`${step.id}: ${step.pack}${step.status === 'succeeded' ? '' : ` (${step.status})`}`);
  return [`  ${paint('bold', heading)}`, ...answerOf(step).map((line) => `    ${printable(line)}`)];
}

/** A line for each recipe, and under it what each step gave. Why one failed is left to its finding. */
export function formatProofs(proofs: readonly RecipeProof[], color = wantsColor()): string {
  const paint = painter(color);
  const lines = proofs.flatMap((proof) => {
    const [style, label] = LABELS[proof.status];
    const heading = `${paint(style, label)}  ${printable(proof.recipe.file + noteOn(proof))}`;
    return [heading, ...proof.run.flatMap((step) => stepLines(step, paint))];
  });
  return lines.join('\n');
}

/** The `recipes` of `recipe run --format json`. */
export function proofsAsJson(proofs: readonly RecipeProof[]): object[] {
  return proofs.map(({ recipe: { file, title, setup }, status, reason, recordedAt, run }) => ({
    file,
    title,
    status,
    reason,
    recordedAt,
    setup: run.slice(0, setup.length),
    steps: run.slice(setup.length),
  }));
}

/** How many of the recipes that were asked for did not run on the server, to a pass or a failure; undefined for none. */
export function describeNotLive(proofs: readonly RecipeProof[], asked: number): string | undefined {
  const live = proofs.filter(
    ({ status, run, recordedAt }) => status !== 'schemas-only' && run.length > 0 && !recordedAt,
  );
  if (live.length >= asked) return undefined;
  const replayed = proofs.filter(({ recordedAt }) => recordedAt).length;
  const note = replayed > 0 ? `; ${plural(replayed, 'was', 'were')} replayed` : '';
  return `${asked - live.length} of ${plural(asked, 'recipe')} did not run live${note}.`;
}
