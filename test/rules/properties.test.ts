import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createCatalog } from '../../src/catalog/create.js';
import { EXAMPLE_CATALOG } from '../../src/rules/example-catalog.js';
import { fence, findingsIn, judgeText, POTS } from './judge-text.js';

const SEED = 20_240_607;
const SAMPLES = { string: '"red"', integer: '7', boolean: 'true', array: '[]' };
const TYPES = Object.keys(SAMPLES);

const field = fc.record({
  name: fc.constantFrom('hue', 'grams', 'shelf_id', 'dryRun', 'trays', 'max_heat', 'owner', 'label'),
  type: fc.constantFrom(...TYPES),
  required: fc.boolean(),
});
const tool = fc.record({
  noun: fc.constantFrom('kiln', 'clay', 'glaze', 'wheel'),
  verb: fc.constantFrom('fire', 'mix', 'get', 'trim', 'list'),
  fields: fc.uniqueArray(field, { minLength: 2, maxLength: 5, selector: ({ name }) => name }),
});
const NAMINGS = [
  ({ noun, verb }) => `${noun}.${verb}`,
  ({ noun, verb }) => `${noun}_${verb}`,
  ({ noun, verb }) => `${verb}_${noun}`,
  ({ noun, verb }) => `${verb}-${noun}`,
  ({ noun, verb }) => verb + noun[0].toUpperCase() + noun.slice(1),
];
const registry = fc.record({
  tools: fc.uniqueArray(tool, { minLength: 3, maxLength: 7, selector: NAMINGS[0] }),
  nameOf: fc.constantFrom(...NAMINGS),
});

function catalogOf(tools) {
  const packs = tools.map(({ name, fields }) => ({
    ...POTS.packs[0],
    name,
    input: {
      type: 'object',
      properties: Object.fromEntries(fields.map(({ name, type }) => [name, { type }])),
      required: fields.filter(({ required }) => required).map(({ name }) => name),
    },
  }));
  return createCatalog({ packs });
}

const flag = ({ required }) => (required ? 'required' : 'optional');
const each = (fields, write, joiner = '\n') => fields.map(write).join(joiner);
const argumentsOf = (fields) => `{ ${each(fields, ({ name, type }) => `"${name}": ${SAMPLES[type]}`, ', ')} }`;

/** Each form writes one tool, and says which of its facts it can state. */
const FORMS = {
  table: {
    states: ['type', 'required'],
    write: ({ name, fields }) =>
      `### \`${name}\`\n\n| Field | Type | Required |\n|-|-|-|\n${each(fields, (f) => `| \`${f.name}\` | ${f.type} | ${f.required ? 'yes' : 'no'} |`)}\n`,
  },
  bullets: {
    states: ['type', 'required'],
    write: ({ name, fields }) =>
      `- **${name}** - Does it\n${each(fields, (f) => `  - \`${f.name}\`: Some words (${f.type}, ${flag(f)})`)}`,
  },
  'titled heading': {
    states: ['type', 'required'],
    write: ({ name, fields }) =>
      `### Do It (${name})\n\n**Parameters:**\n\n${each(fields, (f) => `- \`${f.name}\` (${flag(f)}, ${f.type}): Words`)}\n`,
  },
  signature: {
    states: ['type', 'required'],
    write: ({ name, fields }) =>
      `1. \`${name}(${each(fields, (f) => `${f.name}: ${f.type}${f.required ? '' : ' = None'}`, ', ')})\`: Does it`,
  },
  'arguments column': {
    states: ['type', 'required'],
    head: '| Tool | Arguments |\n|-|-|\n',
    write: ({ name, fields }) =>
      `| \`${name}\` | ${each(fields, (f) => `\`${f.name}\` (${f.type}, ${flag(f)})`, ', ')} |`,
  },
  braces: {
    states: ['required'],
    head: '| Tool | Input |\n|-|-|\n',
    write: ({ name, fields }) =>
      `| \`${name}\` | \`{${each(fields, (f) => f.name + (f.required ? '' : '?'), ', ')}}\` |`,
  },
  call: {
    states: ['type'],
    write: ({ name, fields }) => fence('json', `{ "name": "${name}", "arguments": ${argumentsOf(fields)} }`),
  },
  'bare arguments': {
    states: ['type'],
    write: ({ name, fields }) => `### ${name}\n\n${fence('json', argumentsOf(fields))}`,
  },
};

/** Each changes the docs' idea of the first tool, and gives the one finding that must follow. */
const MUTATIONS = {
  count: (docs) => ((docs.count += 1), { rule: 'stale-count', token: String(docs.count) }),
  name: (docs, nameOf) => {
    const name = nameOf({ ...docs.tools[0], verb: 'smash' });
    docs.tools.push({ ...docs.tools[0], name });
    return { rule: 'unknown-name', token: name };
  },
  field: ({ tools: [first] }) => {
    first.fields.push({ name: 'phantom', type: 'string', required: false });
    return { rule: 'unknown-input', token: 'phantom', subject: first.name };
  },
  type: ({ tools: [first] }) => {
    first.fields[0].type = TYPES[(TYPES.indexOf(first.fields[0].type) + 1) % TYPES.length];
    return { rule: 'wrong-type', subject: first.name };
  },
  required: ({ tools: [first] }) => {
    first.fields[0].required = false;
    return { rule: 'wrong-required', token: first.fields[0].name, subject: first.name };
  },
};

test.each(Object.entries(FORMS))(
  '%s: true docs give no finding, and one change gives just that one',
  async (_, form) => {
    const write = ({ count, tools }) =>
      `It has ${count} tools.\n\n## Tools\n\n${form.head ?? ''}${each(tools, form.write)}\n`;
    const mutation = fc.constantFrom('count', 'name', 'field', ...form.states);
    const property = fc.asyncProperty(registry, mutation, async ({ tools, nameOf }, change) => {
      const truth = structuredClone(tools).map((one) => ({ ...one, name: nameOf(one) }));
      truth[0].fields[0].required = true;
      const options = { catalog: catalogOf(truth), wholeProject: true };
      const docs = { count: truth.length, tools: structuredClone(truth) };
      expect(await findingsIn(write(docs), options)).toEqual([]);
      const expected = MUTATIONS[change](docs, nameOf);
      expect(await findingsIn(write(docs), options)).toMatchObject([{ severity: 'error', ...expected }]);
    });
    await fc.assert(property, { seed: SEED, numRuns: 40 });
  },
);

const PIECES = [
  ...'` ``` { } [ ] ( ) " \' \\ | : , = ? * ** ~~ - # > < & … → / . 7 窑 😀 OR'.split(' '),
  ...[
    '\n',
    '\n\n',
    '\r\n',
    ' ',
    '  ',
    '\t',
    '---\n',
    '|-|-|\n',
    '\n- ',
    '\n  - ',
    '\n### ',
    '\n```json\n',
    '\n```yaml\n',
  ],
  ...['<table>', '<tr>', '<td>', '</td>', '<li>', '<ul>', '<details>', '<summary>', '<code>', '<!--', '&amp;'],
  ...['`kiln.fire`', 'kiln.fire', '`builtin.mug`', 'a__kiln-x', '`heat`', 'heat', 'constructor', '__proto__', ':pack['],
  ...['Inputs:', 'Returns ', '| Field | Type |\n', '(string, required)', 'default: ', '4 packs', 'Status: Proposed'],
  ...['{"name":"kiln.fire","arguments":{', '"steps":[', 'pack: ', 'one of '],
];

test('the readers end on any text, and every finding lies inside its file', async () => {
  const doc = fc.array(fc.constantFrom(...PIECES), { maxLength: 80, size: 'max' }).map((pieces) => pieces.join(''));
  const property = fc.asyncProperty(doc, fc.constantFrom('a.md', 'a.mdx', 'a.txt'), async (text, file) => {
    const lines = text.split(/\r\n?|\n/);
    for (const { finding } of await judgeText({ [file]: text }, { catalog: EXAMPLE_CATALOG })) {
      if (finding) expect(finding.endColumn - 1).toBeLessThanOrEqual(lines[finding.endLine - 1].length);
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: 1000 });
});
