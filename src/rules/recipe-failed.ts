import type { RuleDefinition, RuleExample } from './definition.js';
import { recipeExample } from './recipe-example.js';

function firing(heat: number, expectation: string): Omit<RuleExample, 'title' | 'messages'> {
  const step = ['  - id: fire', '    pack: kiln.fire', `    input: { heat: ${heat} }`, `    ${expectation}`];
  const { files, config } = recipeExample('steps:', ...step);
  return { files, config: { ...config, live: { allow: ['kiln.fire'] } }, live: true };
}

export const recipeFailed: RuleDefinition = {
  id: 'recipe-failed',
  severity: 'error',
  summary: 'A recipe fails when it is run on the server with its example inputs.',
  explanation: `A step fails when its call fails or takes too long, when a reference does not resolve, when its output breaks the pack's schema, or when \`expect\`, \`expectExample\` or \`expectError\` does not hold.

Only a live check runs recipes, and only on the configured \`server\`. A recipe that calls a pack which is neither read-only nor in \`live.allow\` is not run. What is not run is unchecked.`,
  examples: [
    {
      title: 'An output that is not the expected one',
      ...firing(200, 'expect: { ok: true }'),
      messages: ['Step "fire" (kiln.fire) failed with expectation_failed: Expected "ok" to be true, but it is false.'],
    },
    {
      title: 'A call that fails',
      ...firing(5000, 'expect: { ok: true }'),
      messages: ['Step "fire" (kiln.fire) failed with too_hot: The kiln stops at 1300 degrees.'],
    },
    { title: 'An error that is expected', ...firing(5000, 'expectError: too_hot'), messages: [] },
  ],
};
