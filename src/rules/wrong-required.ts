import type { Token } from '../claims/document/passage.js';
import type { FieldMention, FieldsClaim } from '../claims/fields/model.js';
import { hasField } from '../claims/names/subjects.js';
import { formatPath, type PathKey } from '../pipelines/grammar.js';
import type { Shape } from '../pipelines/shape.js';
import type { Verdict } from '../verdicts/model.js';
import type { Rule } from './rule.js';
import { readme } from './support/examples.js';
import { aboutField, declaredFields, titleOf, type HeldField } from './support/held-fields.js';
import { driftAt, uncheckedAt, verifiedAt } from './support/verdicts.js';

export const wrongRequired: Rule = {
  id: 'wrong-required',
  severity: 'error',
  summary: 'The docs call a required input optional, or leave it out of a whole call.',
  explanation: `A call that is made as the docs describe it is refused.

The reverse, an optional input that the docs call required, is a warning: the handler may demand what its schema does
not. An unmarked input makes no claim, except in braces that mark the optional ones with \`?\`.

Left alone: conditions such as "required unless", one-of alternatives, calls with an ellipsis, and calls that are shown
to provoke an error.`,
  examples: [
    readme(
      'A required input called optional',
      ['## `clay.mix`', '', '- `grams` (integer, optional)', '- `wet` (boolean, optional)'],
      'Input "grams" of clay.mix is required, not optional.',
    ),
    readme(
      'A whole call without it',
      ['```json', '{ "tool": "kiln.fire", "args": { "minutes": 45 } }', '```'],
      'This call of kiln.fire leaves out "heat", which is required.',
    ),
    readme(
      'Braces that mark what is optional',
      ['| Pack | Input |', '| --- | --- |', '| `kiln.fire` | `{heat, minutes, mode?}` |'],
      'Input "minutes" of kiln.fire is optional, not required.',
    ),
    readme('A call that says it is partial', [
      '```json',
      '{ "tool": "kiln.fire", "args": { "minutes": 45, ... } }',
      '```',
    ]),
  ],
  *judge(evidence) {
    const inputs = declaredFields(evidence).filter(({ claim }) => claim.side === 'input');
    const isOneShapeOfSeveral = shapeSpotter(inputs);
    for (const held of inputs) {
      const { claim, field, path, shape } = held;
      if (field.required !== undefined && !(field.required && isOneShapeOfSeveral(held))) yield judgeFlag(held);
      if (field.isWhole && claim.covers !== 'some')
        yield* judgeOmissions(claim, field.token, path, shape, field.nested!);
    }
    for (const claim of evidence.claims('fields')) {
      if (claim.form === 'example' && claim.covers !== 'some')
        yield* judgeOmissions(claim, claim.anchor, [], claim.subject.input, claim.fields);
    }
  },
};

/** An entry with two full lists that share a field shows two ways to call, each with its own demands. */
function shapeSpotter(fields: HeldField[]): (held: HeldField) => boolean {
  const listsByOwner = new Map<object | undefined, Map<string, FieldsClaim>>();
  const several = new Set<object | undefined>();
  for (const { claim, field, path } of fields) {
    if (claim.covers !== 'all' || !field.required) continue;
    const lists = listsByOwner.get(claim.owner) ?? new Map<string, FieldsClaim>();
    if ((lists.get(formatPath(path)) ?? claim) !== claim) several.add(claim.owner);
    listsByOwner.set(claim.owner, lists.set(formatPath(path), claim));
  }
  return ({ claim, parent, path }) => several.has(claim.owner) && !parent.requiredNames.includes(String(path.at(-1)));
}

function judgeFlag(held: HeldField): Verdict {
  const { claim, field, parent, path } = held;
  const name = String(path.at(-1));
  if (claim.subject.kind === 'pipeline' || !hasField(parent, name)) {
    return uncheckedAt(wrongRequired, field.token, `no schema says whether ${claim.subject.name} requires it`);
  }
  const isRequired = parent.requiredNames.includes(name);
  // A required field of an optional object may fairly be called either.
  const isInOptional = path.length > 1 && claim.fields.includes(field) && !field.required;
  const isOfOneForm = field.required && claim.subject.forms?.some(({ input }) => input?.required?.includes(name));
  if (isRequired === field.required || isInOptional || isOfOneForm)
    return verifiedAt(wrongRequired, field.token, claim);
  const [truth, stated] = isRequired ? ['required', 'optional'] : ['optional', 'required'];
  const message = `${titleOf(held)} is ${truth}, not ${stated}.`;
  return driftAt(wrongRequired, field.token, {
    ...aboutField(held),
    ...(!isRequired && { severity: 'warning' }),
    truth,
    message,
  });
}

function* judgeOmissions(
  claim: FieldsClaim,
  token: Token,
  path: PathKey[],
  shape: Shape,
  given: FieldMention[],
): Iterable<Verdict> {
  const names = new Set(given.map((field) => field.path[0]));
  for (const name of shape.requiredNames) {
    const omitted = [...path, name];
    const message = `This call of ${claim.subject.name} leaves out "${formatPath(omitted)}", which is required.`;
    yield names.has(name)
      ? verifiedAt(wrongRequired, token, claim)
      : driftAt(wrongRequired, token, { ...aboutField({ claim, path: omitted }), truth: formatPath(omitted), message });
  }
}
