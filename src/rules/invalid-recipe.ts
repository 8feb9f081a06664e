import type { RuleDefinition } from './definition.js';
import { recipeExample } from './recipe-example.js';

const steps = ['steps:', '  - id: fire', '    pack: kiln.fire', '    input: { heat: "${{ inputs.heat }}" }'];

export const invalidRecipe: RuleDefinition = {
  id: 'invalid-recipe',
  severity: 'error',
  summary: 'A recipe is malformed, or not fit to be published.',
  explanation: `A recipe needs a \`title\`, and either \`steps\` or a \`pipeline\`. Each input needs an \`example\` or a \`default\` that fits its own schema. An unknown key is an error, because a misspelt \`expect\` would check nothing.

It also reports a key of \`files\` that leads out of the scratch folder, a skeleton that nobody has filled in, a recording that cannot be read, and a link in the advice to a page that the site lacks.

A malformed recipe is neither run nor published. A README.md in the cookbook is no recipe.`,
  examples: [
    {
      title: 'A misspelt key',
      ...recipeExample('inputs:', '  heat: { type: integer, example: 900 }', ...steps, '    expects: { ok: true }'),
      messages: ['Unknown key "expects". Did you mean "expect"?'],
    },
    {
      title: 'An example of the wrong type',
      ...recipeExample('inputs:', '  heat: { type: integer, example: hot }', ...steps),
      messages: ['"inputs.heat.example" must be of type integer, but is "hot".'],
    },
    {
      title: 'A file outside the scratch folder',
      ...recipeExample('inputs:', '  heat: { default: 900 }', 'files: { ../plan.md: Fire. }', ...steps),
      messages: ['The file "../plan.md" must lie inside the scratch folder.'],
    },
    {
      title: 'An optional input',
      ...recipeExample('inputs:', '  heat: { type: integer, default: 900 }', ...steps),
      messages: [],
    },
  ],
};
