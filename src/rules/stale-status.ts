import type { Rule } from './rule.js';
import { readme } from './support/examples.js';
import { driftAt, listOf, uncheckedAt, verifiedAt } from './support/verdicts.js';

export const staleStatus: Rule = {
  id: 'stale-status',
  severity: 'warning',
  summary: 'The docs mark a decision as proposed, or a pack as planned, although it ships.',
  explanation: `Readers pass over what they are told is not ready.

A decision record is stale when every pack that it introduces, in its title or its decision, is in the catalog. Records
are read on history pages too. One that introduces no pack is unchecked.`,
  examples: [
    readme(
      'Planned, but there',
      ['- `kiln.cool` (planned): lets the kiln cool'],
      'kiln.cool ships, but is marked "planned".',
    ),
    readme(
      'A record that was carried out',
      ['# 7. Add `glaze.apply`', '', '**Status**: Proposed'],
      'glaze.apply ships, but is marked "Proposed".',
    ),
    readme('A proposal about a pack that ships', ['# 8. Retries for `kiln.fire`', '', '**Status**: Proposed']),
    readme('Planned, and not there', ['- `kiln.vent` (planned)']),
  ],
  *judge({ claims }) {
    for (const claim of claims('status')) {
      const { token, shipped, namesUnshipped, isOfRecord } = claim;
      const [first] = shipped;
      if (namesUnshipped) yield verifiedAt(this, token, claim);
      else if (!first) yield uncheckedAt(this, token, 'the record introduces no pack or pipeline');
      else {
        const [ship, is] = shipped.length === 1 ? ['ships', 'is'] : ['ship', 'are'];
        const message = `${listOf(shipped.map(({ name }) => name))} ${ship}, but ${is} marked "${token.text}".`;
        yield driftAt(this, token, { claim: isOfRecord ? undefined : claim, subject: first.name, message, definedAt: first.source });
      }
    }
  },
};
