import { foldName, nearMatches } from '../base/nearest.js';
import { fieldsOf, listsAllFields } from '../catalog/schema.js';
import { keyOf, type Prompt } from '../catalog/surface.js';
import type { ItemClaim } from '../claims/surface/model.js';
import type { Verdict } from '../verdicts/model.js';
import type { Rule } from './rule.js';
import { driftAt, listOf, uncheckedAt, verifiedAt } from './support/verdicts.js';
import { onServer } from './surface/examples.js';
import { judgeItems } from './surface/items.js';
import { judgeOfferCounts } from './surface/offer-counts.js';
import { sceneOf, type Scene } from './surface/scene.js';
import { unknownInput } from './unknown-input.js';
import { wrongRequired } from './wrong-required.js';

function* judgeArguments(
  { arguments: listed = [] }: ItemClaim,
  { name, input, source }: Prompt,
  { recall }: Scene,
): Iterable<Verdict> {
  const fields = input ? fieldsOf(input) : [];
  const details = { claim: { kind: 'argument' }, subject: name, definedAt: source ?? undefined };
  for (const { token, required } of listed) {
    const field = fields.find((one) => one.name === token.text);
    if (field) yield verifiedAt(unknownInput, token, details.claim);
    else if (!input || !listsAllFields(input))
      yield uncheckedAt(unknownInput, token, `the arguments of ${name} are not all known`);
    else {
      const past = recall(['input'], token.text, name);
      const rest = fields.length > 0 ? `Its arguments: ${listOf(fields.map((one) => one.name))}.` : 'It takes none.';
      yield driftAt(unknownInput, token, {
        ...details,
        claim: { ...details.claim, ...past },
        message: `The prompt ${name} has no argument "${token.text}". ${rest}`,
        fix: past.successor,
      });
    }
    if (!field || !required) continue;
    const message = `The argument "${field.name}" of the prompt ${name} is ${field.required ? 'required' : 'optional'}.`;
    yield field.required === required.value
      ? verifiedAt(wrongRequired, required.token, details.claim)
      : driftAt(wrongRequired, required.token, { ...details, message });
  }
}

const OFFERS = ['@mcp.prompt()', 'def plan_firing(clay: str): ...'];

export const unknownPrompt: Rule = {
  id: 'unknown-prompt',
  severity: 'error',
  summary: 'The docs name a prompt that the server does not offer.',
  explanation: `Users look for it in their client, and it is not there.

A prompt is checked where it leads an item, a row or a section under the title "Prompts". A list in which none is right gets
warnings, since it may be of things to say to the agent. A wrong argument falls under \`unknown-input\`, and a wrong count under
\`stale-count\`.`,
  examples: [
    onServer(
      'A list that outlived a prompt',
      OFFERS,
      ['## Prompts', '', '- `plan_firing`', '- `review_load`'],
      'The server offers no prompt "review_load". Its prompts: plan_firing.',
    ),
    onServer('Things to say', OFFERS, ['## Example prompts', '', '- `fire-everything`']),
  ],
  *judge(evidence) {
    const { catalog, repository } = sceneOf(evidence);
    yield* judgeItems<Prompt>(evidence, {
      rule: this,
      list: 'prompts',
      verb: 'offers',
      // A name with spaces is a title, which docs write in their own way.
      find: (name) =>
        catalog.prompts?.find(
          (one) => one.name === name || (one.name.includes(' ') && foldName(one.name) === foldName(name)),
        ),
      isKin: (name) => nearMatches(name, catalog.prompts?.map(keyOf) ?? []).length > 0,
      whyUnknown: (name) => evidence.names.resolve(name) && 'it is the name of a tool',
      usedIn: (name) => repository.quoting(name),
      judgeFound: (claim, prompt) => judgeArguments(claim, prompt, sceneOf(evidence)),
    });
    yield* judgeOfferCounts('prompts', evidence);
  },
};
