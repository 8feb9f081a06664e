import { nearMatches } from '../base/nearest.js';
import type { FieldsClaim } from '../claims/fields/model.js';
import { verified, type Verdict } from '../verdicts/model.js';
import type { Evidence, Rule } from './rule.js';
import { readme } from './support/examples.js';
import { aboutField, heldFields, type HeldField } from './support/held-fields.js';
import { driftAt } from './support/verdicts.js';

export const missingField: Rule = {
  id: 'missing-field',
  severity: 'error',
  summary: "The docs list a pack's fields and leave one out.",
  explanation: `A list of fields reads as the whole list, so nobody learns of the one that it lacks.

It is an error for a required input, and otherwise a warning. The lists in one entry count together, so "Required" and
"Optional" may be two tables. Left alone: lists that say they are partial, with an ellipsis or words such as "key
fields".`,
  examples: [
    readme(
      'A list without its required input',
      ['## `clay.mix`', '', 'Inputs:', '', '- `wet` (boolean): adds water'],
      'The inputs of clay.mix leave out "grams", which is required.',
    ),
    readme(
      'A signature without an optional input',
      ['- `clay.mix(grams)`: mixes clay'],
      'The inputs of clay.mix leave out "wet".',
    ),
    readme('A signature that says it is partial', ['- `kiln.fire(heat, ...)`: fires the kiln']),
  ],
  *judge(evidence) {
    for (const listing of listingsOf(evidence)) yield* judgeListing(listing, evidence);
  },
};

/** The fields that each entry gives for one side of its pack, over all its lists. */
function listingsOf(evidence: Evidence): HeldField[][] {
  const byOwner = new Map<object, Map<string, HeldField[]>>();
  for (const held of heldFields(evidence)) {
    const { owner, form, subject, side } = held.claim;
    if (!owner || form !== 'description') continue;
    const listings = byOwner.get(owner) ?? new Map<string, HeldField[]>();
    const key = `${side} ${subject.name}`;
    if (!listings.has(key)) listings.set(key, []);
    listings.get(key)!.push(held);
    byOwner.set(owner, listings);
  }
  return [...byOwner.values()].flatMap((listings) => [...listings.values()]);
}

/** "Required: a" and "Optional: b" cover everything between them. */
function fullestOf(listing: HeldField[]): { claim?: FieldsClaim; coversAll: boolean } {
  const covering = (covers: FieldsClaim['covers']): FieldsClaim | undefined =>
    listing.find(({ claim }) => claim.covers === covers)?.claim;
  const claim = covering('all') ?? covering('required');
  return { claim, coversAll: claim?.covers === 'all' || covering('optional') !== undefined };
}

function* judgeListing(listing: HeldField[], { config }: Evidence): Iterable<Verdict> {
  const { claim, coversAll } = fullestOf(listing);
  // A pipeline's outputs are those of all its steps, and its inputs may all be optional.
  if (!claim || claim.subject.kind === 'pipeline') return;
  const { subject, side, anchor } = claim;
  const unknown = listing.filter(({ shape }) => !shape).map(({ path }) => String(path[0]));
  const given = new Set([...listing.map(({ path }) => path[0]), ...config.ambient[`${side}s`]]);
  const required = new Set(side === 'input' ? subject.input.requiredNames : []);
  for (const { name, schema } of subject[side].fields) {
    const isRequired = required.has(name);
    if (given.has(name)) yield verified(missingField.id);
    // A misspelt optional field has been reported already, with this one as its suggestion.
    else if (isRequired || (coversAll && schema.deprecated !== true && nearMatches(name, unknown).length === 0)) {
      yield driftAt(missingField, anchor, {
        ...aboutField({ claim, path: [name] }),
        ...(!isRequired && { severity: 'warning' }),
        token: name,
        message: `The ${side}s of ${subject.name} leave out "${name}"${isRequired ? ', which is required' : ''}.`,
      });
    }
  }
}
