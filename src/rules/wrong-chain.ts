import type { Step } from '../catalog/model.js';
import type { ChainClaim, ChainStep } from '../claims/readers/chains.js';
import type { Verdict } from '../verdicts/model.js';
import type { Rule } from './rule.js';
import { readme } from './support/examples.js';
import { driftAt, verifiedAt } from './support/verdicts.js';

const STEPS = 'Its steps: clay.mix → kiln.fire → glaze.apply.';

export const wrongChain: Rule = {
  id: 'wrong-chain',
  severity: 'error',
  summary: "The docs give a pipeline's steps wrongly.",
  explanation: `A reader picks a pipeline by what it does, and a step that the docs leave out still runs.

A chain is names joined by arrows, under a pipeline's heading or after its name, or the pipeline's printed definition.
The finding points at the first step that differs. Left alone: asides in brackets, arrows that lead to prose, and chains
that the reader is told to run by hand.`,
  examples: [
    readme(
      'A step is left out',
      ['## `builtin.mug`', '', '`clay.mix` (wet) → `glaze.apply`'],
      `builtin.mug runs kiln.fire here, not glaze.apply. ${STEPS}`,
    ),
    readme(
      'The chain stops short',
      ['`builtin.mug` runs `clay.mix` → `kiln.fire`.'],
      `builtin.mug goes on to glaze.apply after kiln.fire. ${STEPS}`,
    ),
    readme('The true chain', ['## `builtin.mug`', '', '`clay.mix` (wet) → `kiln.fire` → `glaze.apply` → a mug']),
  ],
  judge: ({ claims }) => claims('chain').map(judgeChain),
};

const isStep = (written: ChainStep, step: Step | undefined): boolean =>
  step !== undefined && (written.packs.includes(step.pack) || written.token.text === step.id);

/** How the written chain first departs from the steps, where it is laid against them from `first` on. */
function departure(
  { steps: written, pipeline, isOpenAtEnd }: ChainClaim,
  first: number,
): { at: ChainStep; how: string } | undefined {
  const { steps } = pipeline;
  let next = first;
  for (const [index, at] of written.entries()) {
    const step = steps[next];
    if (!isStep(at, step))
      return { at, how: step ? `runs ${step.pack} here, not ${at.token.text}` : `ends before ${at.token.text}` };
    next += 1;
    // A pack that runs several times in a row may be written once.
    const following = written[index + 1];
    while (isStep(at, steps[next]) && !(following && isStep(following, steps[next]))) next += 1;
  }
  const [at, rest] = [written.at(-1)!, steps[next]];
  return rest && !isOpenAtEnd ? { at, how: `goes on to ${rest.pack} after ${at.token.text}` } : undefined;
}

function judgeChain(claim: ChainClaim): Verdict {
  const { pipeline, steps, isOpenAtStart } = claim;
  const first = isOpenAtStart ? pipeline.steps.findIndex((step) => isStep(steps[0]!, step)) : 0;
  const found = departure(claim, Math.max(0, first));
  if (!found) return verifiedAt(wrongChain, steps[0]!.token, claim);
  const truth = pipeline.steps.map(({ pack }) => pack).join(' → ');
  const message = `${pipeline.name} ${found.how}. Its steps: ${truth}.`;
  return driftAt(wrongChain, found.at.token, { claim, subject: pipeline.name, truth, message, definedAt: pipeline.source });
}
