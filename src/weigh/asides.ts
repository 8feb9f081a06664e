import type { Block } from '../claims/document/model.js';
import type { PackClaim } from '../claims/index.js';
import type { NameIndex } from '../claims/names/name-index.js';
import type { Page } from '../claims/page.js';
import { isAboutAnotherTime } from '../cues/genre.js';

/** A true name in a changelog or a roadmap section does not document its pack. */
export function markAsides(claims: PackClaim[], { blocks }: Page, names: NameIndex): PackClaim[] {
  const headings = blocks.filter((block) => block.type === 'heading');
  const lineOf = ({ passage }: Block & { type: 'heading' }): number => passage.token(0, 0).span.line;
  const stretches = headings.flatMap((block, index) => {
    const next = headings[index + 1];
    return isAboutAnotherTime({ block }, names) ? [{ from: lineOf(block), to: next ? lineOf(next) : Infinity }] : [];
  });
  if (stretches.length === 0) return claims;
  return claims.map((claim) => {
    if (claim.kind !== 'name' || !claim.resolution) return claim;
    const { line } = claim.token.span;
    return stretches.some(({ from, to }) => from <= line && line < to) ? { ...claim, role: 'aside' } : claim;
  });
}
