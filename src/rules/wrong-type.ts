import { jsonTypeOf } from '../catalog/schema.js';
import type { Token } from '../claims/document/passage.js';
import type { Shape } from '../pipelines/shape.js';
import type { Verdict } from '../verdicts/model.js';
import type { Rule } from './rule.js';
import { readme } from './support/examples.js';
import { aboutField, declaredFields, titleOf, type HeldField } from './support/held-fields.js';
import { driftAt, uncheckedAt, verifiedAt } from './support/verdicts.js';

type Declared = HeldField & { shape: Shape };

export const wrongType: Rule = {
  id: 'wrong-type',
  severity: 'error',
  summary: 'The docs give a field a type that its schema does not allow.',
  explanation: `A value of the documented type is refused, or silently converted.

Both stated types and the values in examples are checked, nested ones included. The usual spellings all count:
\`number\` for an integer, \`bool\`, \`str\`, \`string[]\`, \`list[str]\`. Left alone: the names of other types, and
placeholders such as \`"<heat>"\` or \`"..."\`.`,
  examples: [
    readme(
      'A stated type',
      ['## `clay.mix`', '', '- `grams` (string, required)', '- `wet` (bool)'],
      'Input "grams" of clay.mix is of type integer, not string.',
    ),
    readme(
      'A value in a call',
      ['```json', '{ "name": "kiln.fire", "arguments": { "heat": "900" } }', '```'],
      'Input "heat" of kiln.fire is of type integer, not string.',
    ),
    readme('Other spellings, and a placeholder', [
      '## `clay.mix`',
      '',
      '- `grams` (number, required)',
      '- `wet` (bool)',
      '',
      '```json',
      '{ "grams": "<weight>" }',
      '```',
    ]),
  ],
  *judge(evidence) {
    for (const held of declaredFields(evidence)) {
      const { type, example } = held.field;
      if (type && held.shape.types.length === 0) yield uncheckedAt(this, type.token, 'the schema gives no type for it');
      else if (type) yield judgeStated(held, type.token, type.types, type.itemTypes);
      if (example && held.shape.types.length > 0) yield judgeValue(held, example.token, example.value);
    }
  },
};

function report(held: Declared, token: Token, truth: string, found: string, fix?: string): Verdict {
  const message = `${titleOf(held)} is of type ${truth}, not ${found}.`;
  return driftAt(wrongType, token, { ...aboutField(held), truth, message, fix });
}

function judgeStated(held: Declared, token: Token, types: string[], itemTypes: string[] = []): Verdict {
  const { shape } = held;
  const real = shape.types.filter((type) => type !== 'null');
  if (!types.some((type) => shape.allows(type))) {
    const canFix = real.length === 1;
    return report(
      held,
      token,
      real.join(' or '),
      token.text,
      canFix ? real[0] + (token.text.endsWith('?') ? '?' : '') : undefined,
    );
  }
  const items = real.length === 1 ? shape.child(0) : undefined;
  const fitsItems = !items || itemTypes.length === 0 || itemTypes.some((type) => items.allows(type));
  return fitsItems ? verifiedAt(wrongType, token, held.claim) : report(held, token, `array of ${items.types.join(' or ')}`, token.text);
}

function judgeValue(held: Declared, token: Token, value: unknown): Verdict {
  const { types } = held.shape;
  const isFraction = typeof value === 'number' && !Number.isInteger(value) && !types.includes('number');
  if (held.shape.allows(jsonTypeOf(value)) && !isFraction) return verifiedAt(wrongType, token, held.claim);
  return report(held, token, types.filter((type) => type !== 'null').join(' or '), jsonTypeOf(value));
}
