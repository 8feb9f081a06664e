import { describe, expect, test } from 'vitest';
import { inlineConfig } from '../../src/config/load.js';
import { judgePipelines } from '../../src/recipes/catalog-pipelines.js';
import { isRecipeFile } from '../../src/recipes/files.js';
import { brief, CATALOG, checkRecipes, MUG_PIPELINE, recipe } from './support.js';

const GOOD = recipe(`
prompt: Make a mug of \${{ inputs.clay }} clay.
inputs:
  clay: { type: string, example: red }
steps:
  - id: mix
    pack: clay.mix
    input: { clay: "\${{ inputs.clay }}" }
  - id: fire
    pack: kiln.fire
    input:
      lump: \${{ steps.mix.output.lump }}
    expect: { cracked: false }`);

const findingsOf = async (content, name = 'mug.md') =>
  (await checkRecipes({ [`cookbook/${name}`]: content })).findings.map(brief);

test('a sound recipe is read whole, and is not proven without a server', async () => {
  const { findings, recipes, unchecked } = await checkRecipes({
    'cookbook/cups/mug.md': GOOD,
    'cookbook/README.md': '# Hi',
  });
  expect(findings).toEqual([]);
  expect(recipes).toMatchObject([
    {
      status: 'schemas-only',
      reason: 'No server is configured.',
      recipe: { file: 'cookbook/cups/mug.md', slug: 'cups/mug', tags: [], body: '\nMind the heat.\n' },
    },
  ]);
  expect(unchecked.map(({ rule }) => rule)).toEqual(['recipe-failed']);
});

describe.each([
  ['LF', (text) => text],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['CRLF and a byte-order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('points at the wrong text, with %s', (_title, save) => {
  test.each([
    ['output.lump', 'output.lumps', '13:34 bad-wiring [lumps] clay.mix has no output "lumps". Did you mean "lump"?'],
    ['steps.mix.', 'steps.s.', '13:23 bad-wiring [s] There is no step "s". The earlier steps: mix.'],
    [
      'pack: kiln.fire',
      'pack: "kiln.fir"',
      '11:12 bad-wiring [kiln.fir] There is no pack "kiln.fir". Did you mean "kiln.fire"?',
    ],
    ['{ clay: "', '{ cley: "', '9:14 bad-wiring [cley] clay.mix has no input "cley". Did you mean "clay"?'],
    ['id: fire', 'id: mix', '10:9 bad-wiring [mix] Duplicate step id "mix": an earlier step has it too.'],
    [
      'cracked: false',
      'cracked: "no"',
      '14:25 bad-wiring [no] The output "cracked" of kiln.fire must be of type boolean, but is "no".',
    ],
    ['of ${{ inputs.clay', 'of ${{ inputs.hue', '3:34 bad-wiring [hue] There is no input "hue". The inputs: clay.'],
    [
      '"${{ inputs.clay }}"',
      '"${{ env.HOME }}"',
      '9:21 bad-wiring [${{ env.HOME }}] ${{ env.HOME }} is not a reference. Write ${{ inputs.name }} or ${{ steps.id.output.field }}.',
    ],
    ['title:', 'titl:', '2:1 invalid-recipe [titl] Unknown key "titl". Did you mean "title"?'],
    ['title: I want a mug', 'title:', '2:1 invalid-recipe [title] The recipe needs "title".'],
    ['    pack: clay.mix\n', '', '7:5 invalid-recipe [pack] "steps[0]" needs "pack".'],
    ['prompt:', 'tags: mugs\nprompt:', '3:7 invalid-recipe [mugs] "tags" must be a list.'],
    [
      ', example: red',
      '',
      '5:3 invalid-recipe [clay] The input "clay" needs an "example", which the recipe is run with.',
    ],
    [
      'type: string, example: red',
      'items: { type: string }, example: [a, 2]',
      '5:49 invalid-recipe [2] "inputs.clay.example[1]" must be of type string, but is 2.',
    ],
    [
      'prompt:',
      'pipeline: builtin.mug\nprompt:',
      '3:1 invalid-recipe [pipeline] A recipe has either "steps" or "pipeline", not both.',
    ],
    [
      'false }',
      'false }\n    expectError: -32602',
      '15:5 invalid-recipe [expectError] A step that expects an error has no output to expect.',
    ],
  ])('%j as %j', async (right, wrong, finding) => {
    expect(await findingsOf(save(GOOD.replace(right, () => wrong)))).toEqual([finding]);
  });
});

describe('refuses', () => {
  const bomb = Array.from(
    { length: 9 },
    (_, level) => `a${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`)}]`,
  );
  const manySteps = Array.from({ length: 101 }, (_, index) => `  - { id: s${index}, pack: shed.open }`);

  test.each([
    ['no front matter', '# Mug\n', /^1:1 .* starts with YAML front matter/],
    ['front matter with no end', '---\ntitle: Mug\n', /^1:1 .* no closing line/],
    ['front matter that is a list', '---\n- a\n---\n', /^2:1 .* must be a mapping/],
    [
      'a reference with no quotes',
      GOOD.replace('"${{ inputs.clay }}"', () => '${{ inputs.clay }}'),
      /^9:1 .* needs quotes/,
    ],
    ['a key given twice', GOOD.replace('prompt:', 'title:'), /^3:1 .* must be unique/],
    ['an alias bomb', recipe(['a0: &a0 x', ...bomb].join('\n')), /aliases expand past the limit of 100/],
    ['deep nesting', recipe(`steps: ${'['.repeat(10_000)}${']'.repeat(10_000)}`), /nests deeper than the limit/],
    ['too many steps', recipe(['steps:', ...manySteps].join('\n')), /more than the limit of 100 steps/],
    ['huge front matter', recipe(`prompt: ${'x'.repeat(2 ** 17)}`), /over the limit of 64 KiB/],
    ['a binary file', Buffer.from([1, 0, 2]), /starts with YAML front matter/],
    [
      'an example that misses a backtracking pattern',
      GOOD.replace('example: red', `pattern: "^(a+)+$", example: ${'a'.repeat(99)}b`),
      /must match/,
    ],
  ])('%s', async (_title, content, finding) => {
    const findings = await findingsOf(content);
    expect(findings.filter((text) => text.includes('invalid-recipe'))).toEqual([expect.stringMatching(finding)]);
  });

  test('front matter in JavaScript, without running it', async () => {
    expect(await findingsOf('---js\n{ title: (globalThis.ran = true) }\n---\n')).toEqual([
      expect.stringContaining('YAML'),
    ]);
    expect(globalThis.ran).toBeUndefined();
  });

  test('MDX', async () => {
    expect(await findingsOf(GOOD, 'mug.mdx')).toEqual([expect.stringContaining('MDX can run code')]);
  });
});

test('an optional output that feeds a required input is a warning', async () => {
  const { findings, recipes } = await checkRecipes({ 'cookbook/mug.md': GOOD.replace('output.lump', 'output.note') });
  expect(findings).toMatchObject([{ severity: 'warning', line: 13, subject: 'kiln.fire' }]);
  expect(recipes[0].status).toBe('schemas-only');
});

describe('a recipe that names a pipeline', () => {
  const using = (id, inputs) => recipe(`pipeline: ${id}\ninputs: { ${inputs} }`);

  test('takes its steps', async () => {
    const { findings, recipes } = await checkRecipes({
      'cookbook/mug.md': using('builtin.mug', 'clay: { example: red }'),
    });
    expect([findings, recipes[0].recipe.steps]).toEqual([[], MUG_PIPELINE.steps]);
  });

  test('must name one that exists, and give it the inputs that it reads', async () => {
    expect(await findingsOf(using('builtin.jug', ''))).toEqual([
      '3:11 bad-wiring [builtin.jug] There is no pipeline "builtin.jug". Did you mean "builtin.mug"?',
    ]);
    expect(await findingsOf(using('builtin.mug', 'mud: { example: red }'))).toEqual([
      '3:11 bad-wiring [builtin.mug] In builtin.mug: There is no input "clay". The inputs: mud.',
      '4:11 bad-wiring [mud] builtin.mug has no input "mud".',
    ]);
  });

  test('is unchecked against a list of tools', async () => {
    const tools = { tools: [{ name: 'a', inputSchema: {} }] };
    const { findings, recipes } = await checkRecipes({ 'catalog.json': tools, 'cookbook/mug.md': using('any', '') });
    expect([findings, recipes[0].status]).toEqual([[], 'schemas-only']);
  });
});

test('a pipeline of the catalog is reported at its source line, with no warning for an optional output', () => {
  const [mix, fire] = MUG_PIPELINE.steps;
  const steps = [mix, { ...fire, input: { lump: '${{ steps.mix.output.note }}', hear: 900 } }];
  const catalog = { ...CATALOG, pipelines: [{ id: 'builtin.mug', steps, source: { file: 'seed.go', line: 7 } }] };
  const verdicts = judgePipelines({ config: inlineConfig('/kiln'), catalog });
  expect(verdicts.flatMap(({ finding }) => finding ?? [])).toMatchObject([
    {
      file: 'seed.go',
      line: 7,
      subject: 'builtin.mug',
      token: 'hear',
      message: 'In builtin.mug, step 2: kiln.fire has no input "hear". Did you mean "heat"?',
    },
  ]);
});

test.each([
  ['cookbook/mug.md', true],
  ['cookbook/cups/Readme.md', false],
  ['cookbook/mug.png', false],
  ['cookbook-old/mug.md', false],
])('%s is a recipe: %s', (file, verdict) => {
  expect(isRecipeFile({ root: '/kiln', cookbook: './cookbook/' }, file)).toBe(verdict);
});
