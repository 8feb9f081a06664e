import type { Rule } from './rule.js';
import { readme } from './support/examples.js';
import { judgeFieldNames } from './support/unknown-fields.js';

const INPUTS = 'Its inputs: heat (required), minutes, mode.';

export const unknownInput: Rule = {
  id: 'unknown-input',
  severity: 'error',
  summary: 'The docs give a pack or a pipeline an input that it lacks.',
  explanation: `Many servers ignore an unknown input, so the call succeeds and does the wrong thing.

Inputs are read from tables, bullets, signatures, braces and example calls, nested values included. A pipeline's inputs
are those that its steps refer to.

It is a warning where only nearness in a sentence ties the field to its pack, where the pack's handler reads the field
although its schema lacks it, and where the schema lets any other input pass. A field is unchecked inside a free-form
object, and where the schema is known only in part. List the fields
that every pack accepts under \`ambient.inputs\` in the config.`,
  examples: [
    readme(
      'A row of a table',
      ['## `kiln.fire`', '', '| Input | Type |', '| --- | --- |', '| `temp` | number |'],
      `kiln.fire has no input "temp". ${INPUTS}`,
    ),
    readme(
      'A signature',
      ['- `kiln.fire(heat, minute=30)`: fires the kiln'],
      `kiln.fire has no input "minute". Did you mean "minutes"? ${INPUTS}`,
    ),
    readme(
      'A nested value of an example call',
      ['```json', '{ "name": "glaze.apply", "arguments": { "mug_key": "m1", "glaze": { "color": "red" } } }', '```'],
      'glaze.apply has no input "glaze.color". The fields of glaze: hue (required), coats.',
    ),
    readme('The values of a field are no inputs', [
      '## `kiln.fire`',
      '',
      '- `heat` (integer, required)',
      '- `mode` (string)',
      '  - `bisque`: the first firing',
      '  - `glaze`: the second',
    ]),
  ],
  judge(evidence) {
    return judgeFieldNames(this, 'input', evidence);
  },
};
