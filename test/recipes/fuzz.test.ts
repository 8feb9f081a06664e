import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { FileError } from '../../src/base/errors.js';
import { TextFile } from '../../src/base/text-file.js';
import { checkWiring } from '../../src/pipelines/wiring.js';
import { parseFrontMatter } from '../../src/recipes/format-problems.js';
import { splitRecipe } from '../../src/recipes/front-matter.js';
import { object, pack } from '../pipelines/packs.js';

const SEEDED = { seed: 20261, numRuns: 600 };

/** Runs a property that says whether its case was accepted, and fails unless a fair share went each way. */
function assertBothWays(arbitrary, isAccepted) {
  const outcomes = [];
  fc.assert(
    fc.property(arbitrary, (sample) => void outcomes.push(isAccepted(sample))),
    SEEDED,
  );
  const share = outcomes.filter(Boolean).length / outcomes.length;
  expect(share).toBeGreaterThan(0.1);
  expect(share).toBeLessThan(0.9);
}

const refusalsOf = (parsed) => (Array.isArray(parsed) ? parsed : []);
const recipeWith = (input, steps) => ({ title: 'Odd', inputs: { a: input }, steps });
const wiringOf = (steps, inputs, schema) => {
  const side = object({ a: schema }, ['a']);
  return checkWiring({ steps, inputs }, { packs: [pack('odd', side, side)] });
};

const leaf = fc.record({
  schema: fc.constantFrom(
    { type: 'string' },
    { type: 'string', enum: ['ash', 'iron'] },
    { type: 'string', maxLength: 3 },
    { type: 'integer', minimum: 1 },
    { type: 'number', maximum: 2 },
    { type: ['string', 'null'] },
    { type: 'boolean' },
  ),
  value: fc.constantFrom('ash', 'celadon', 0, 1, 1.5, 7, true),
});
/** A sound schema, and a value of its outline that may or may not fit it. */
const { typed } = fc.letrec((tie) => ({
  typed: fc.oneof(
    { maxDepth: 3 },
    leaf,
    tie('typed').map(({ schema, value }) => ({ schema: { type: 'array', items: schema }, value: [value] })),
    fc.tuple(tie('typed'), fc.subarray(['a', 'b'])).map(([{ schema, value }, required]) => ({
      schema: object({ a: schema, b: {} }, required),
      value: { a: value },
    })),
  ),
}));

test('an example and a literal input are refused exactly where a JSON Schema validator refuses them', () => {
  const ajv = new Ajv({ strict: false });
  assertBothWays(typed, ({ schema, value }) => {
    const fits = ajv.validate(schema, value);
    const steps = [{ id: 'a', pack: 'odd', input: { a: value } }];
    expect(refusalsOf(parseFrontMatter(recipeWith({ ...schema, example: value }, steps))).length === 0).toBe(fits);
    expect(wiringOf(steps, {}, schema).errors.length === 0).toBe(fits);
    return fits;
  });
});

const KEYWORDS = ['type', 'properties', 'required', 'items', 'enum', 'anyOf', 'allOf', '$ref', 'additionalProperties'];
const WORDS = ['a', 'object', 'array', 'string', '#', '${{ inputs.a.a }}', '${{ steps.a.output.a[0].a }}', '${{'];
const { junk } = fc.letrec((tie) => ({
  junk: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(...WORDS, null, true, 1.5),
    fc.array(tie('junk'), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom(...KEYWORDS, 'a', 'default', '__proto__'), tie('junk'), { maxKeys: 3 }),
  ),
}));

test('no schema or input, however malformed, makes the checks throw or hides an unknown pack', () => {
  assertBothWays(fc.tuple(junk, junk, junk), ([schema, example, input]) => {
    const steps = ['odd', 'odd', 'gone'].map((name, index) => ({
      id: 'abc'[index],
      pack: name,
      input: { a: input },
      expect: { a: example },
    }));
    const parsed = parseFrontMatter(recipeWith({ example, items: schema, ...Object(schema) }, steps));
    const { errors } = wiringOf(steps, parsed.inputs, schema);
    expect(errors.filter(({ path }) => path.at(-1) === 'pack').map(({ token }) => token)).toEqual(['gone']);
    return refusalsOf(parsed).length + errors.length === 1;
  });
});

const PIECES = [
  'title: ',
  'steps:',
  '\n',
  '  ',
  '- ',
  'id: a',
  '{',
  '}',
  '[',
  ']',
  '"',
  "'",
  '&x ',
  '*x',
  '|',
  '#',
  '窑',
];
const noise = fc.string({ unit: fc.constantFrom(...PIECES, '---', '${{ inputs.a }}'), maxLength: 4 });
const written = fc.record({
  text: noise,
  collectionStyle: fc.constantFrom('block', 'flow'),
  defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
});

/** A sound recipe that holds the text, in one of the ways to write YAML. `more` goes into its step. */
function fileOf({ text, lineEnd, ...style }, more) {
  const data = recipeWith({ example: text }, [{ id: 'a', pack: 'odd', input: { a: text }, ...more }]);
  return `---\n${stringify(data, style)}---\nAdvice.`.replaceAll('\n', lineEnd);
}

test('a sound recipe is read as it was written, and a misspelt key is found at its text', () => {
  const property = fc.property(written, (form) => {
    const { data, body } = splitRecipe(new TextFile('mug.md', fileOf(form)));
    expect([parseFrontMatter(data).steps[0].input.a, body]).toEqual([form.text, 'Advice.']);

    const source = new TextFile('mug.md', fileOf(form, { expcet: 1 }));
    const wrong = splitRecipe(source);
    const places = parseFrontMatter(wrong.data).map(wrong.locate);
    expect(places.map(({ line, column, endColumn }) => source.lineText(line).slice(column - 1, endColumn - 1))).toEqual(
      ['expcet'],
    );
  });
  fc.assert(property, SEEDED);
});

test('a damaged recipe is read, or refused at a line of the file', () => {
  assertBothWays(fc.tuple(written, noise, fc.nat()), ([form, damage, offset]) => {
    const sound = fileOf(form);
    const at = offset % sound.length;
    const source = new TextFile('mug.md', sound.slice(0, at) + damage + sound.slice(at));
    let lines;
    try {
      const { data, locate } = splitRecipe(source);
      lines = refusalsOf(parseFrontMatter(data)).map((problem) => locate(problem).endLine);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      lines = [error.line];
    }
    expect(lines.filter((line) => !(line >= 1 && line <= source.lineCount))).toEqual([]);
    return lines.length === 0;
  });
});
