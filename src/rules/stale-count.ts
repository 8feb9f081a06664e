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

/** Writers spell out the small numbers of a passing remark, and a stale total is seldom far behind. */
function isPassingRemark({ token, value, scope }: CountClaim, total: number): boolean {
  if (scope === 'bare') return value * 2 < total || (value < 10 && /^\D/.test(token.text));
  return value < 10 && value * 4 < total;
}

const isNear = (value: number, total: number): boolean =>
  value >= total * 0.6 && value <= total + Math.max(3, total / 4);

/** Why a number that is not the total may still be true. */
function doubtOf(claim: CountClaim, total: number, { truth }: Evidence): string | undefined {
  const { value, scope, qualifiers, isConditional } = claim;
  if (isConditional && value < total) return 'its sentence states a condition';
  if (scope === 'group') return undefined;
  if (scope === 'subset' || qualifiers.length > 0) return 'it counts only some of them';
  if (scope === 'doubtful' && !isNear(value, total)) return 'it may count something else';
  if (value < total) return isPassingRemark(claim, total) ? 'nothing says that it is the total' : undefined;
  return truth.catalog.unresolved.length >= value - total ? 'some registrations could not be read' : undefined;
}

function report({ token, thing, scope, listed, isQuoted }: CountClaim, [total, packs]: [number, ...number[]]): Verdict {
  if (scope === 'group') {
    const message = `This group lists ${listed} ${thing}, not ${token.text}.`;
    return driftAt(staleCount, token, { subject: thing, truth: String(listed), message });
  }
  const truth = total === 1 ? `The number of ${thing} is 1` : `There are ${total} ${thing}`;
  const kinds = packs === undefined ? '' : ` ${packs} of them are packs.`;
  const hasOneAnswer = packs === undefined && scope !== 'doubtful' && !isQuoted;
  return driftAt(staleCount, token, {
    subject: thing,
    truth: String(total),
    message: `${truth}, not ${token.text}.${kinds}`,
    fix: hasOneAnswer ? formatLike(token.text, total) : undefined,
  });
}

function judgeCount(claim: CountClaim, totals: number[], documented: number, evidence: Evidence): Verdict {
  const { token, value, thing, scope, qualifiers, listed } = claim;
  const [all, ...ofEachKind] = totals;
  if (all === undefined) return uncheckedAt(staleCount, token, `the catalog does not know its ${thing}`);
  const isOfFamily = qualifiers.some((word) => evidence.names.withWord(word).length === value);
  // A list that matches its count is a group, unless it is all that the docs have.
  const isOfList = value === listed && (scope === 'group' || documented > listed);
  if (totals.includes(value) || isOfFamily || isOfList) return verified(staleCount.id);
  const likeliest = ofEachKind.length > 0 && value < all ? Math.max(...ofEachKind) : all;
  const doubt = doubtOf(claim, likeliest, evidence);
  return doubt ? uncheckedAt(staleCount, token, doubt) : report(claim, [all, ...ofEachKind]);
}
