// How surely its place makes a word the name of a tool.
import type { HeldName } from '../../claims/names/model.js';
import { fenced, type Cue } from '../cue.js';

export const listedAsTool: Cue<HeldName> = {
  id: 'listed-as-tool',
  effect: 'confirms',
  strength: 'statement',
  reason: 'it stands in a list of tools',
  fires: ({ claim }) => claim.form === 'listed',
  examples: {
    fires: ['## Packs\n\n- `kiln.fire`\n- `wheel.spin`', 'It has `kiln.fire`, `clay.mix` and `kiln.glow`.'],
    silent: ['Then `kiln.glow` warms it.'],
  },
};

export const calledAsTool: Cue<HeldName> = {
  id: 'called-as-tool',
  effect: 'confirms',
  strength: 'statement',
  reason: 'it is called, or said to be a tool',
  fires: ({ claim }) => claim.form === 'called',
  examples: {
    fires: ['The `kiln.glow` pack warms it.', fenced('text', 'Please run the builtin.vase pipeline for me.')],
    silent: ['Then `kiln.glow` warms it.'],
  },
};

export const lookAlike: Cue<HeldName> = {
  id: 'look-alike',
  effect: 'excuses',
  strength: 'hint',
  reason: 'nothing says that it is the name of a tool',
  fires: ({ claim: { form, token, wasInCatalog }, known }) =>
    form === 'look-alike' && !wasInCatalog && !known.deadNames.has(token.text),
  examples: {
    fires: ['Mind what `wheel.mix` leaves behind.'],
    silent: ['Mind what `wheel.mix` leaves behind.\n\n## Packs\n\n- `kiln.fire`\n- `wheel.mix`'],
  },
};
