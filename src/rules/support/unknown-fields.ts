import { isRecord } from '../../base/json.js';
import { didYouMean, nearMatches } from '../../base/nearest.js';
import type { Side } from '../../catalog/model.js';
import { hasField } from '../../claims/names/subjects.js';
import { formatPath } from '../../pipelines/grammar.js';
import { Shape } from '../../pipelines/shape.js';
import { verified, type Verdict } from '../../verdicts/model.js';
import type { RuleDefinition } from '../definition.js';
import type { Evidence } from '../rule.js';
import { aboutField, heldFields, type HeldField } from './held-fields.js';
import { driftAt, listOf, uncheckedAt } from './verdicts.js';

function validFields({ claim: { side }, parent, path }: HeldField): string {
  const required = new Set(side === 'input' ? parent.requiredNames : []);
  const names = listOf(parent.fields.map(({ name }) => (required.has(name) ? `${name} (required)` : name)));
  if (path.length > 1) return `The fields of ${formatPath(path.slice(0, -1))}: ${names || 'none'}.`;
  return names ? `Its ${side}s: ${names}.` : `It has no ${side}s.`;
}

/** The one field that the name is a slip for, unless the docs give that one too. */
function fixFor({ claim, field, parent, path }: HeldField): string | undefined {
  if (claim.isQuoted || claim.isGuess || field.token.text !== path.at(-1)) return undefined;
  const [only, ...others] = nearMatches(
    field.token.text,
    parent.fields.map(({ name }) => name),
  );
  return others.length === 0 && only !== undefined && !claim.fields.some(({ token }) => token.text === only)
    ? only
    : undefined;
}

/** A pack whose schema lists its inputs, and lets any other pass, most likely ignores that other. */
function isOnlyTolerated({ claim, parent, path }: HeldField): boolean {
  const { additionalProperties: others, 'x-incomplete': isIncomplete } = parent.schema;
  const letsAnyPass = others === true || (isRecord(others) && Object.keys(others).length === 0);
  const isUndeclared = path.length === 1 && parent.fields.length > 0 && !hasField(parent, String(path[0]));
  return claim.side === 'input' && letsAnyPass && !isIncomplete && isUndeclared;
}

function judgeAbsent(rule: RuleDefinition, held: HeldField, { truth }: Evidence): Verdict {
  const { claim, field, parent, path } = held;
  const { subject, side } = claim;
  const name = String(path.at(-1));
  const handler = subject.kind === 'pipeline' ? undefined : truth.handlerFields(subject.name);
  const lacks = `${subject.name} has no ${side} "${formatPath(path)}"`;
  if (handler?.[side === 'input' ? 'reads' : 'writes'].has(name)) {
    const message = `${lacks} in its schema, but its handler ${side === 'input' ? 'reads' : 'writes'} it. Add it to the schema.`;
    return driftAt(rule, field.token, { ...aboutField(held), severity: 'warning', message });
  }
  if (side === 'output' && handler?.openOutput) {
    return uncheckedAt(rule, field.token, `the handler of ${subject.name} passes on a value that it did not build`);
  }
  const message = `${lacks}.${didYouMean(
    name,
    parent.fields.map((other) => other.name),
  )} ${validFields(held)}`;
  return driftAt(rule, field.token, {
    ...aboutField(held),
    message,
    ...(held.shape ? { severity: 'warning' } : { fix: fixFor(held) }),
  });
}

/** Inputs and outputs are judged alike. */
export function* judgeFieldNames(rule: RuleDefinition, side: Side, evidence: Evidence): Iterable<Verdict> {
  for (const held of heldFields(evidence)) {
    const { claim, field, shape } = held;
    if (claim.side !== side || typeof field.path[0] === 'number') continue;
    if (!shape || (isOnlyTolerated(held) && !evidence.config.ambient.inputs.includes(field.token.text)))
      yield judgeAbsent(rule, held, evidence);
    else if (shape !== Shape.UNKNOWN) yield verified(rule.id);
    else yield uncheckedAt(rule, field.token, `the ${side}s of ${claim.subject.name} are not all known`);
  }
}
