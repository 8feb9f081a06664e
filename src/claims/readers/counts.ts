import { passagesOf } from '../document/model.js';
import type { Token } from '../document/passage.js';
import type { Page } from '../page.js';

export interface CountClaim {
  kind: 'count';
  token: Token;
  thing: string;
  value: number;
}

export function* readCounts(page: Page): Iterable<CountClaim> {
  if (page.isHistory) return;
  for (const passage of page.blocks.flatMap(passagesOf)) {
    for (const { 1: number, 2: thing, index } of passage.text.matchAll(/\b(\d+) (packs|tools|pipelines)\b/g)) {
      yield {
        kind: 'count',
        token: passage.token(index, index + number!.length),
        thing: thing!,
        value: Number(number),
      };
    }
  }
}
