import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FileError } from '../../src/base/errors.js';
import { TextFile } from '../../src/base/text-file.js';
import { checkWiring } from '../../src/pipelines/wiring.js';
import { parseFrontMatter } from '../../src/recipes/format-problems.js';
import { splitRecipe } from '../../src/recipes/front-matter.js';
import { pack } from '../pipelines/packs.js';

const SEEDED = { seed: 20261, numRuns: 1500 };

const KEYWORDS = ['type', 'properties', 'required', 'items', 'enum', 'anyOf', 'allOf', '$ref', 'additionalProperties'];
const WORDS = ['a', 'object', 'array', 'string', '#', '${{ inputs.a.a }}', '${{ steps.a.output.a[0].a }}', '${{'];
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(...WORDS, null, true, 1.5),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom(...KEYWORDS, 'a', 'default', '__proto__'), tie('value'), { maxKeys: 3 }),
  ),
}));

test('no schema or input, however malformed, makes the checks throw', () => {
  const property = fc.property(value, value, value, (schema, example, input) => {
    const object = { properties: { a: schema }, required: ['a'] };
    const steps = ['a', 'b'].map((id) => ({ id, pack: 'odd', input: { a: input }, expect: { a: example } }));
    const parsed = parseFrontMatter({
      title: 'Odd',
      inputs: { a: { example, items: schema, ...Object(schema) } },
      steps,
    });
    const inputs = Array.isArray(parsed) ? undefined : parsed.inputs;
    expect(checkWiring({ steps, inputs }, { packs: [pack('odd', object, object)] }).verified).toBeGreaterThan(0);
  });
  fc.assert(property, SEEDED);
});

test('any front matter is read or refused, at a place inside the file', () => {
  const pieces = [
    'title: ',
    'steps:',
    'inputs:',
    '\n',
    '\r\n',
    '  ',
    '- ',
    'id: a',
    '{',
    '}',
    '[',
    ']',
    '"',
    '&x ',
    '*x',
    '|',
  ];
  const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 14 }), (yaml) => {
    const source = new TextFile('mug.md', `---\n${yaml}\n---\n`);
    try {
      const { data, locate } = splitRecipe(source);
      const parsed = parseFrontMatter(data);
      for (const problem of Array.isArray(parsed) ? parsed : [])
        expect(locate(problem).endLine).toBeLessThan(source.lineCount);
    } catch (error) {
      expect(error).toBeInstanceOf(FileError);
    }
  });
  fc.assert(property, SEEDED);
});
