// How surely fields or steps belong to the pack or the pipeline that they were read for.
import type { FieldsClaim } from '../claims/fields/model.js';
import type { ChainClaim } from '../claims/readers/chains.js';
import type { Cue } from './cue.js';

export const nearness: Cue<FieldsClaim> = {
  id: 'nearness',
  effect: 'doubts',
  strength: 'hint',
  reason: 'only nearness ties it to its pack',
  fires: ({ claim }) => claim.isGuess && !('wasInCatalog' in claim && claim.wasInCatalog),
  examples: { fires: ['`kiln.cool` accepts `fan_speed`.'], silent: ['`kiln.cool` takes a `fan_speed` parameter.'] },
};

const NOT_ITS_STEPS =
  /\b(?:not|don't|never|by hand|manually|instead|rather than|was|used to|replaces?|old|unlike|alternativel?y?|after|before|skip|part of|includes?)\b/i;

export const notItsSteps: Cue<ChainClaim> = {
  id: 'not-its-steps',
  effect: 'excuses',
  strength: 'statement',
  reason: 'its sentence gives some other chain than that of the pipeline',
  fires: ({ claim }) => NOT_ITS_STEPS.test(claim.leadIn),
  examples: {
    fires: ['## `builtin.mug`\n\nDo not chain `clay.mix` → `kiln.fire` by hand.'],
    silent: ['## `builtin.mug`\n\nIt runs `clay.mix` → `kiln.fire`.'],
  },
};
