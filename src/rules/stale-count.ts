import { countOf } from '../catalog/counts.js';
import type { CountClaim } from '../claims/counts/model.js';
import { formatLike } from '../claims/language/numbers.js';
import { verified, type Verdict } from '../verdicts/model.js';
import type { Evidence, Rule } from './rule.js';
import { readme } from './support/examples.js';
import { subjectsNamed } from './support/name-claims.js';
import { driftAt, uncheckedAt } from './support/verdicts.js';

export const staleCount: Rule = {
  id: 'stale-count',
  severity: 'error',
  summary: 'The docs give a wrong number of packs, tools, pipelines or a configured thing.',
  explanation: `A typed count goes stale as soon as a pack is added or removed. On a packdocs site, write a live value in its place.

Counts are read in digits and in words, in prose, headings, front matter, Mermaid diagrams and badge addresses. A count
in a heading such as "Kiln packs (2)" is held against the list under it.

Left alone: estimates and bounds, sample output, and sentences that give a version or a date. A subset, and a count
below the total whose sentence states a condition, are unchecked.`,
  examples: [
    readme(
      'A total that has fallen behind',
      ['The studio ships **four** typed packs.'],
      'There are 5 packs, not four.',
    ),
    readme('A badge', ['![](https://img.shields.io/badge/tools-7-blue)'], 'There are 5 tools, not 7.'),
    readme(
      'A group that outgrew its heading',
      ['## Kiln packs (3)', '', '- `kiln.fire`', '- `kiln.cool`'],
      'This group lists 2 packs, not 3.',
    ),
    readme('The true total', ['The studio ships 5 packs.']),
    readme('Numbers that are no totals', [
      'These two packs share a kiln. Without a kiln, 3 packs are registered.',
      'In v0.2 there were 2 packs, and one run made 24 pack calls.',
    ]),
  ],
  *judge(evidence) {
    const totals = new Map<string, number[]>();
    const documented = subjectsNamed(evidence.claims('name').filter(({ role }) => role === 'entry')).size;
    for (const claim of evidence.claims('count')) {
      if (!totals.has(claim.thing)) totals.set(claim.thing, totalsOf(claim.thing, evidence));
      yield judgeCount(claim, totals.get(claim.thing)!, documented, evidence);
    }
  },
};

/** "N tools" is true of all entries, or of either kind. */
function totalsOf(thing: string, { truth: { catalog }, config }: Evidence): number[] {
  const [total, packs] = [countOf(thing, catalog, config), countOf('packs', catalog, config)!];
  if (total === undefined) return [];
  return thing === 'tools' && packs < total ? [total, packs, total - packs] : [total];
}

/** Why a number that is not the total may still be true. */
function doubtOf(
  { token, value, scope, qualifiers, isConditional }: CountClaim,
  total: number,
  { truth }: Evidence,
): string | undefined {
  if (scope === 'subset' || qualifiers.length > 0) return 'it counts only some of them';
  if (scope === 'doubtful' && Math.abs(value - total) > (value > total ? Math.max(3, total / 4) : total * 0.4))
    return 'it may count something else';
  if (value > total)
    return truth.catalog.unresolved.length >= value - total ? 'some registrations could not be read' : undefined;
  if (isConditional) return 'its sentence states a condition';
  // Writers spell out the small numbers of a passing remark, and a stale total is seldom far behind.
  const isRemark =
    scope === 'bare' ? value * 2 < total || (value < 10 && /^\D/.test(token.text)) : value < 10 && value * 4 < total;
  return isRemark ? 'nothing says that it is the total' : undefined;
}

function judgeCount(claim: CountClaim, totals: number[], documented: number, evidence: Evidence): Verdict {
  const { token, value, thing, scope, qualifiers, listed } = claim;
  if (totals.length === 0) return uncheckedAt(staleCount, token, `the catalog does not know its ${thing}`);
  const isOfFamily = qualifiers.some((word) => evidence.names.withWord(word).length === value);
  // A list that matches its count is a group, unless it is all that the docs have.
  const isOfList = value === listed && (scope === 'group' || documented > listed);
  if (totals.includes(value) || isOfFamily || isOfList) return verified(staleCount.id);
  if (scope === 'group' && !claim.isConditional) {
    const message = `This group lists ${listed} ${thing}, not ${token.text}.`;
    return driftAt(staleCount, token, { subject: thing, truth: String(listed), message });
  }
  const total = totals.length > 1 && value < totals[0]! ? Math.max(...totals.slice(1)) : totals[0]!;
  const doubt = scope === 'group' ? 'its sentence states a condition' : doubtOf(claim, total, evidence);
  if (doubt) return uncheckedAt(staleCount, token, doubt);
  const kinds = totals.length > 1 ? ` ${totals[1]} of them are packs.` : '';
  return driftAt(staleCount, token, {
    subject: thing,
    truth: String(totals[0]),
    message: `${totals[0] === 1 ? `There is 1 of the ${thing}` : `There are ${totals[0]} ${thing}`}, not ${token.text}.${kinds}`,
    fix: totals.length === 1 && scope !== 'doubtful' && !claim.isQuoted ? formatLike(token.text, total) : undefined,
  });
}
