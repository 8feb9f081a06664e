import type { StepRun } from '../pipelines/model.js';
import { unchecked, type Verdict } from '../verdicts/model.js';
import type { RecipeProof } from './model.js';
import type { RecipeFile } from './read.js';

/** What became of one well-formed recipe. */
export interface Outcome {
  proof: RecipeProof;
  verdicts: Verdict[];
}

export type Prove = (recipe: RecipeFile) => Outcome | Promise<Outcome>;

export interface Prover {
  prove: Prove;
  /** What was found of the server itself. */
  verdicts: Verdict[];
}

/** A recipe that was not run to its end is unchecked: it never passes as proven. `reason` is a clause. */
export function unproven({ recipe, locate }: RecipeFile, reason: string, run: StepRun[] = []): Outcome {
  const place = locate({ path: ['title'], part: 'value', token: '' });
  return {
    proof: { recipe, status: 'schemas-only', reason: `${reason[0]!.toUpperCase()}${reason.slice(1)}.`, run },
    verdicts: [unchecked({ rule: 'recipe-failed', ...place, reason })],
  };
}
