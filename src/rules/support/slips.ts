import { foldName, slipsBetween } from '../../base/nearest.js';
import { VERBS, wordsOf } from '../../claims/names/words.js';

/** `get_heat` and `set_heat`, or `search_v1` and `search_v2` are two things. */
function isOtherWord(a: string, b: string): boolean {
  const verbsOf = (name: string): string => wordsOf(name).filter((word) => VERBS.has(word)).join();
  const digitsOf = (name: string): string => name.replace(/\D/g, '');
  return digitsOf(a) !== digitsOf(b) || (verbsOf(a) !== '' && verbsOf(b) !== '' && verbsOf(a) !== verbsOf(b));
}

/** Below this, one letter makes another word: `top` and `to`, `lat` and `lot`. */
const SHORTEST_WITH_A_SLIP = 4;

/** The one true name that differs from this one only in case, separators or a single letter. */
export function slipTarget(written: string, candidates: readonly string[]): string | undefined {
  const folded = foldName(written);
  const near = candidates.filter((name) => slipsBetween(folded, foldName(name)) <= 1);
  const [only] = near;
  if (only === undefined || near.length > 1) return undefined;
  if (foldName(only) === folded) return only;
  return Math.min(folded.length, only.length) < SHORTEST_WITH_A_SLIP || isOtherWord(written, only) ? undefined : only;
}
