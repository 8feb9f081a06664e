import { distance } from 'fastest-levenshtein';

/** A name without its letter case and separators. */
export const foldName = (name: string): string => name.toLowerCase().replace(/[\s._-]/g, '');

function isSwap(a: string, b: string): boolean {
  if (a.length !== b.length) return false;
  const at = [...a].findIndex((letter, index) => letter !== b[index]);
  return at >= 0 && a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2) === b;
}

/** Two letters typed in the wrong order are one slip, where Levenshtein counts two. */
export function slipsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && isSwap(a, b) ? 1 : edits;
}

/** The candidates that `name` could be a slip for, nearest first. Case and separators cost nothing. */
export function nearMatches(name: string, candidates: Iterable<string>): string[] {
  const folded = foldName(name);
  const allowed = Math.min(3, Math.floor(folded.length / 3));
  const near: { candidate: string; edits: number }[] = [];
  for (const candidate of candidates) {
    const other = foldName(candidate);
    if (Math.abs(other.length - folded.length) > allowed) continue;
    const edits = slipsBetween(folded, other);
    if (edits <= allowed) near.push({ candidate, edits });
  }
  return near.sort((a, b) => a.edits - b.edits).map(({ candidate }) => candidate);
}

/** A sentence to append to a message, with its leading space; empty when nothing is near. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const [nearest] = nearMatches(name, candidates);
  return nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
}
