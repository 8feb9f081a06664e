import { isTemplate, knowsAll, NOUNS } from '../../catalog/surface.js';
import { plural } from '../../base/words.js';
import type { HeldCount } from '../../claims/counts/model.js';
import { formatLike } from '../../claims/language/numbers.js';
import type { Verdict } from '../../verdicts/model.js';
import type { Evidence } from '../rule.js';
import { staleCount } from '../stale-count.js';
import { driftAt, uncheckedAt, verifiedAt } from '../support/verdicts.js';

/** Where a server has none, the word is about something else. Resources are counted with their templates or without. */
export function* judgeOfferCounts(
  thing: 'prompts' | 'resources',
  { claims, truth: { catalog } }: Evidence,
): Iterable<Verdict> {
  const total = catalog[thing]?.length;
  if (!total) return;
  const templates = thing === 'resources' ? catalog.resources!.filter(isTemplate).length : 0;
  for (const counted of claims('offer-count').filter((claim) => claim.thing === thing)) {
    const { token, value } = counted;
    const claim: HeldCount = { ...counted, kind: 'count', total, isOfPart: false };
    if (!knowsAll(catalog, thing)) yield uncheckedAt(staleCount, token, `some ${thing} could not be read`, claim);
    else if ([total, templates || total, total - templates].includes(value)) yield verifiedAt(staleCount, token, claim);
    else
      yield driftAt(staleCount, token, {
        claim,
        subject: thing,
        message: `The server offers ${plural(total, NOUNS[thing])}, not ${value}.`,
        truth: String(total),
        fix: templates > 0 || total === 1 ? undefined : formatLike(token.text, total),
      });
  }
}
