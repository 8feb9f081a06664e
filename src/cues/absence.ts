import type { Cue } from './cue.js';

export const struckOut: Cue = {
  id: 'struck-out',
  effect: 'excuses',
  strength: 'proof',
  reason: 'it is struck out',
  fires: ({ site: { passage, start } }) => passage.markAt(start, 'deleted') !== undefined,
  examples: { fires: ['~~It ships 4 packs.~~'], silent: ['~~Soon~~ it ships 4 packs.'] },
};
