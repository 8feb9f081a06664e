import type { RuleDefinition } from './definition.js';
import { recipeExample } from './recipe-example.js';

const fire = ['  - id: fire', '    pack: kiln.fire', '    input: { heat: 900 }'];
const glaze = (output: string): string[] => [
  '  - id: glaze',
  '    pack: glaze.apply',
  `    input: { mug_key: "\${{ steps.fire.output.${output} }}" }`,
];

export const badWiring: RuleDefinition = {
  id: 'bad-wiring',
  severity: 'error',
  summary: 'The steps of a recipe or a pipeline do not fit the schemas of their packs.',
  explanation: `This is found without running anything: an unknown pack or input, a missing required input, a duplicate id, a reference to a later step, a path that an output lacks, or a type or value that does not fit. The pipelines of the catalog are checked too, at their source lines.

What no schema speaks of is unchecked. A step with \`expectError\` may omit a required input or give a wrong value. An optional output that feeds a required input is a warning, in a recipe only.`,
  examples: [
    {
      title: 'An output that the pack lacks',
      ...recipeExample('steps:', ...fire, ...glaze('mug_id')),
      messages: ['kiln.fire has no output "mug_id". The outputs: mug_key, ok.'],
    },
    {
      title: 'Steps in the wrong order',
      ...recipeExample('steps:', ...glaze('mug_key'), ...fire),
      messages: ['Step "fire" runs later, so its output does not exist yet.'],
    },
    {
      title: 'A pipeline with the input that it reads',
      ...recipeExample('pipeline: builtin.mug', 'inputs:', '  grams: { type: integer, example: 400 }'),
      messages: [],
    },
  ],
};
