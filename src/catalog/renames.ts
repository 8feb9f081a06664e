import { groupBy } from '../base/group-by.js';

/** A trait that two things share when one is likely the other under a new name. Undefined matches nothing. */
export type Likeness<T> = (item: T) => string | undefined;

export interface Pairing<T> {
  /** Under the same name, or renamed. */
  kept: [before: T, after: T][];
  removed: T[];
  added: T[];
}

function soleHolders<T>(items: Iterable<T>, likeness: Likeness<T>): Map<string, T> {
  const groups = [...groupBy(items, likeness)];
  return new Map(
    groups.flatMap(([trait, holders]) => (trait !== undefined && holders.length === 1 ? [[trait, holders[0]]] : [])),
  );
}

/** Pairs old and new by each likeness in turn, where exactly one on each side has the trait. */
export function pairUp<T>(before: readonly T[], after: readonly T[], likenesses: readonly Likeness<T>[]): Pairing<T> {
  const [removed, added] = [new Set(before), new Set(after)];
  const kept: [T, T][] = [];
  for (const likeness of likenesses) {
    const successors = soleHolders(added, likeness);
    for (const [trait, old] of soleHolders(removed, likeness)) {
      const successor = successors.get(trait);
      if (successor === undefined) continue;
      kept.push([old, successor]);
      removed.delete(old);
      added.delete(successor);
    }
  }
  return { kept, removed: [...removed], added: [...added] };
}
