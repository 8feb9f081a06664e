import type { Rule } from './rule.js';
import { readme } from './support/examples.js';
import { judgeFieldNames } from './support/unknown-fields.js';

export const unknownOutput: Rule = {
  id: 'unknown-output',
  severity: 'error',
  summary: 'The docs give a pack or a pipeline an output that it lacks.',
  explanation: `A reader who builds on the field gets nothing back.

Outputs are read from tables and lists under Outputs or Returns, and from example results, even ones that are cut off.

It is a warning where the pack's handler writes the field although its schema lacks it. An output is unchecked where the
pack publishes no output schema, or its handler passes on another service's reply. List the fields of an envelope around
every result under \`ambient.outputs\` in the config.`,
  examples: [
    readme(
      'A list under Outputs',
      ['## `kiln.fire`', '', '### Outputs', '', '- `mug_id` (string): the fired mug'],
      'kiln.fire has no output "mug_id". Its outputs: mug_key, ok.',
    ),
    readme(
      'A result that is cut off',
      ['```json', '{ "pack": "kiln.fire", "output": { "ok": true, "cracks": 0, "mug_key": "mugs/a1', '```'],
      'kiln.fire has no output "cracks". Its outputs: mug_key, ok.',
    ),
    readme('A true result', ['## `kiln.fire`', '', 'Returns: `mug_key` + `ok: bool`']),
  ],
  judge(evidence) {
    return judgeFieldNames(this, 'output', evidence);
  },
};
