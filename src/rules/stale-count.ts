import { remember } from '../base/remember.js';
import { countOf } from '../catalog/counts.js';
import type { Catalog } from '../catalog/model.js';
import type { CountClaim, HeldCount } from '../claims/counts/model.js';
import { formatLike } from '../claims/language/numbers.js';
import type { Verdict } from '../verdicts/model.js';
import type { Evidence, Rule } from './rule.js';
import { readme } from './support/examples.js';
import { driftAt, uncheckedAt, verifiedAt } from './support/verdicts.js';

export const staleCount: Rule = {
  id: 'stale-count',
  severity: 'error',
  summary: 'The docs give a wrong number of packs, tools, pipelines or a configured thing.',
  explanation: `A typed count goes stale as soon as a pack is added or removed. On a packdocs site, write a live value in its place.

Counts are read in digits and in words, in prose, headings, front matter, Mermaid diagrams and badge addresses. A count
in a heading such as "Kiln packs (2)" is held against the list under it. A total is held against the catalog alone.

Unchecked: estimates and bounds, sample output, a sentence that gives a version or a date, a subset, and a count below the
total whose sentence states a condition.`,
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
  judge(evidence) {
    const totalsFor = evidence.once('totals', () => remember((thing) => totalsOf(thing, evidence)));
    return evidence.claims('count').map((claim) => judgeCount(claim, totalsFor(claim.thing), evidence));
  },
};

/** "N tools" is true of all entries, or of either kind. */
function totalsOf(thing: string, { truth: { catalog }, config }: Evidence): number[] {
  const [total, packs] = [countOf(thing, catalog, config), countOf('packs', catalog, config)!];
  if (total === undefined) return [];
  return thing === 'tools' && packs < total ? [total, packs, total - packs] : [total];
}

const UNCONDITIONAL = /^(?:always(?:-\w+)?|unconditional)$/;

/** The part that a count speaks of, where its size is known: the list that it heads, or the tools that are always on. */
function partOf({ form, listed, thing, qualifiers }: CountClaim, { packs }: Catalog): [number, string] | undefined {
  if (form === 'group') return [listed!, `This group lists ${listed} ${thing}`];
  const always = packs.filter(({ conditional }) => !conditional).length;
  const isKnown = always > 0 && always < packs.length && qualifiers.length === 1 && UNCONDITIONAL.test(qualifiers[0]!);
  return isKnown ? [always, `${always} ${thing} are always registered`] : undefined;
}

function judgeCount(claim: CountClaim, totals: number[], { names, truth: { catalog } }: Evidence): Verdict {
  const { token, value, thing, qualifiers } = claim;
  const [total, packs] = totals;
  if (total === undefined) return uncheckedAt(staleCount, token, `the catalog does not know its ${thing}`, claim);
  const part = partOf(claim, catalog);
  const families = qualifiers.map((word) => names.withWord(word).length).filter((size) => size > 0);
  if ([...totals, ...families, part?.[0]].includes(value)) return verifiedAt(staleCount, token, claim);
  if (value > total && catalog.unresolved.length >= value - total)
    return uncheckedAt(staleCount, token, 'some registrations could not be read', claim);

  const [truth, stated] = part ?? [total, total === 1 ? `The number of ${thing} is 1` : `There are ${total} ${thing}`];
  const kinds = part || packs === undefined ? '' : ` ${packs} of them are packs.`;
  const likeliest = kinds && value < total ? Math.max(...totals.slice(1)) : truth;
  const held: HeldCount = { ...claim, total: likeliest, isOfPart: part !== undefined };
  return driftAt(staleCount, token, {
    claim: held,
    subject: thing,
    truth: String(truth),
    message: `${stated}, not ${token.text}.${kinds}`,
    fix: part || kinds ? undefined : formatLike(token.text, total),
  });
}
