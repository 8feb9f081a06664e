import { headingsOf, wholeOf, type Block } from '../document/model.js';
import type { Outline } from '../outline/outline.js';

/** The tools listed under each heading and item, and after each lead-in; under `undefined`, all of the page. */
export type Listings = Map<Block | undefined, Set<string>>;

function holdersOf(block: Block): Block[] {
  const { previous } = wholeOf(block);
  const leadIn = previous?.type === 'paragraph' ? previous : undefined;
  return [block.item, leadIn, ...headingsOf(block)].filter((holder) => holder !== undefined);
}

export function listingsOf({ entries }: Outline): Listings {
  const listings: Listings = new Map();
  for (const { block, names } of entries) {
    for (const holder of [undefined, ...holdersOf(block)]) {
      const listed = listings.get(holder) ?? new Set();
      for (const { text, resolution } of names) listed.add(resolution?.subject.name ?? text);
      listings.set(holder, listed);
    }
  }
  // A list with an item that was not understood cannot be counted.
  const understood = new Set(entries.map(({ block }) => block));
  for (const list of new Set(entries.flatMap(({ block }) => (block.type === 'item' ? [block.list] : [])))) {
    const unread = list.items.find((item) => !understood.has(item));
    for (const holder of unread ? holdersOf(unread) : []) listings.delete(holder);
  }
  return listings;
}
