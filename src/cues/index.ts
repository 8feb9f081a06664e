import { struckOut } from './absence.js';
import { unreadRegistration } from './catalog.js';
import * as otherNumber from './counts/other-number.js';
import { condition, narrowed, oneKind, oneOfSeveral, ownList, pickedOut } from './counts/part.js';
import { adjective, adjectiveAndSize, passingRemark, smallShare } from './counts/size.js';
import { ofTheServer, saysTotal } from './counts/total.js';
import type { Cue } from './cue.js';
import { quotation } from './quotation.js';

/** Where any claim may stand. */
const PLACE = [struckOut, quotation];

/** By the kind of claim. Of the cues that excuse a mismatch, the first gives the reason. */
const CUES: Record<string, readonly Cue<never>[]> = {
  count: [
    ...[saysTotal, ofTheServer],
    ...PLACE,
    ...Object.values(otherNumber),
    ...[condition, pickedOut, oneKind, adjectiveAndSize, smallShare],
    ...[narrowed, adjective, ownList, oneOfSeveral, passingRemark, unreadRegistration],
  ],
};

export const ALL_CUES = [...new Set(Object.values(CUES).flat())];

export function cuesFor(kind: string): readonly Cue[] {
  return (CUES[kind] ?? PLACE) as readonly Cue[];
}
