import { groupBy } from '../../base/group-by.js';
import { isRecord } from '../../base/json.js';
import { didYouMean } from '../../base/nearest.js';
import type { Side } from '../../catalog/model.js';
import { hasField } from '../../claims/names/subjects.js';
import type { FormerFieldClaim } from '../../claims/readers/former-names.js';
import { formatPath } from '../../pipelines/grammar.js';
import { Shape } from '../../pipelines/shape.js';
import type { Verdict } from '../../verdicts/model.js';
import type { RuleDefinition } from '../definition.js';
import type { Evidence } from '../rule.js';
import { aboutField, heldFields, type HeldField } from './held-fields.js';
import { slipTarget } from './slips.js';
import { driftAt, listOf, placeOf, tellFate, uncheckedAt, verifiedAt } from './verdicts.js';

function validFields({ claim: { side }, parent, path }: HeldField): string {
  const required = new Set(side === 'input' ? parent.requiredNames : []);
  const names = listOf(parent.fields.map(({ name }) => (required.has(name) ? `${name} (required)` : name)));
  if (path.length > 1) return `The fields of ${formatPath(path.slice(0, -1))}: ${names || 'none'}.`;
  return names ? `Its ${side}s: ${names}.` : `It has no ${side}s.`;
}

/** The one field that the name is a slip for, unless the docs give that one too. */
function fixFor({ field, parent, path }: HeldField, listing: readonly HeldField[]): string | undefined {
  if (field.token.text !== path.at(-1)) return undefined;
  const target = slipTarget(
    field.token.text,
    parent.fields.map(({ name }) => name),
  );
  return target && listing.some((other) => other.parent === parent && other.path.at(-1) === target)
    ? undefined
    : target;
}

/** A pack whose schema lists its inputs, and lets any other pass, most likely ignores that other. */
function isOnlyTolerated({ claim, parent, path }: HeldField): boolean {
  const { additionalProperties: others, 'x-incomplete': isIncomplete } = parent.schema;
  const letsAnyPass = others === true || (isRecord(others) && Object.keys(others).length === 0);
  const isUndeclared = path.length === 1 && parent.fields.length > 0 && !hasField(parent, String(path[0]));
  return claim.side === 'input' && letsAnyPass && !isIncomplete && isUndeclared;
}

function judgeAbsent(
  rule: RuleDefinition,
  held: HeldField,
  listing: readonly HeldField[],
  { truth, former }: Evidence,
): Verdict {
  const { claim, field, parent, path } = held;
  const { subject, side } = claim;
  const name = String(path.at(-1));
  const lacks = `${subject.name} has no ${side} "${formatPath(path)}"`;
  const fate = former?.fieldOf(subject.name, side, name);
  if (fate) {
    const remembered = { ...claim, wasInCatalog: true, successor: fate.successor };
    const message = `${lacks} any more.${tellFate(fate)} ${validFields(held)}`;
    const fix = fate.isRename && field.token.text === name ? fate.successor : undefined;
    return driftAt(rule, field.token, { ...aboutField(held), claim: remembered, message, fix });
  }
  const handler = subject.kind === 'pipeline' ? undefined : truth.handlerFields(subject.name);
  if (handler?.[side === 'input' ? 'reads' : 'writes'].has(name)) {
    const message = `${lacks} in its schema, but its handler ${side === 'input' ? 'reads' : 'writes'} it. Add it to the schema.`;
    return driftAt(rule, field.token, { ...aboutField(held), severity: 'warning', message });
  }
  if (side === 'output' && handler?.openOutput) {
    return uncheckedAt(
      rule,
      field.token,
      `the handler of ${subject.name} passes on a value that it did not build`,
      claim,
    );
  }
  const message = `${lacks}.${didYouMean(
    name,
    parent.fields.map((other) => other.name),
  )} ${validFields(held)}`;
  return driftAt(rule, field.token, {
    ...aboutField(held),
    message,
    ...(held.shape ? { severity: 'warning' } : { fix: fixFor(held, listing) }),
  });
}

/** A field that only the earlier catalog had, wherever no other reader has tied it to a pack. */
function judgeFormer(rule: RuleDefinition, claim: FormerFieldClaim): Verdict {
  const { token, subject, side, successor, isRename } = claim;
  const remembered = { ...claim, wasInCatalog: true };
  const message = `${subject} has no ${side} "${token.text}" any more.${tellFate(claim)}`;
  return driftAt(rule, token, { claim: remembered, subject, message, fix: isRename ? successor : undefined });
}

/** Inputs and outputs are judged alike. */
export function* judgeFieldNames(rule: RuleDefinition, side: Side, evidence: Evidence): Iterable<Verdict> {
  const ambient = evidence.config.ambient[`${side}s`];
  const fields = heldFields(evidence).filter(
    ({ claim, field }) => claim.side === side && typeof field.path[0] !== 'number',
  );
  const listings = groupBy(fields, ({ claim }) => claim.owner ?? claim);
  const tied = new Set<string>();
  for (const held of fields) {
    const { claim, field, shape } = held;
    if (!shape || (isOnlyTolerated(held) && !ambient.includes(field.token.text))) {
      const verdict = judgeAbsent(rule, held, listings.get(claim.owner ?? claim)!, evidence);
      if (verdict.status === 'drifted') tied.add(placeOf(field.token));
      yield verdict;
    } else if (shape !== Shape.UNKNOWN) yield verifiedAt(rule, field.token, claim);
    else yield uncheckedAt(rule, field.token, `the ${side}s of ${claim.subject.name} are not all known`, claim);
  }
  for (const claim of evidence.claims('former-field')) {
    // A field that is only dropped from a schema may have become one that every pack takes.
    const isAmbient = ambient.includes(claim.token.text) && claim.successor === undefined;
    if (claim.side === side && !isAmbient && !tied.has(placeOf(claim.token))) yield judgeFormer(rule, claim);
  }
}
