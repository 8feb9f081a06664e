import { describe, expect, test } from 'vitest';
import { driftIn, fence, POTS } from './judge-text.js';

const renamed = (...names) => ({ ...POTS, packs: names.map((name, index) => ({ ...POTS.packs[index], name })) });
const withInput = (input) => ({
  catalog: { ...POTS, packs: POTS.packs.map((pack) => (pack.name === 'get_pot' ? { ...pack, input } : pack)) },
});
const pots = { catalog: POTS };
/** No two of its tools share a prefix. */
const studio = { catalog: renamed('kiln_fire', 'clay_mix', 'glaze_dip') };

describe('a name in prose', () => {
  test.each([
    ['Call `kiln_fier` first.', 'kiln_fier', studio],
    ['Then `klin_fire` does the rest.', 'klin_fire', studio],
    ['`kiln_bake` warms it.', 'kiln_bake', studio],
    ['---\ntitle: kiln_bake\n---', 'kiln_bake', studio],
    ['---\ndescription: How to call `kiln_fier`.\n---\n\nText.', 'kiln_fier', studio],
    ['See `get_pots`.', 'get_pots', pots],
    ['Call `smash_pot` first.', 'smash_pot', pots],
    ['# smash_pot', 'smash_pot', pots],
    ['It has get_pot, list_pots and spin_wheel.', 'spin_wheel', pots],
    ['Available tools: `spin_wheel`.', 'spin_wheel', pots],
    ['Tools: `get_pot`, `spin_wheel`', 'spin_wheel', pots],
    [fence('python', 'smash_pot(id="a")'), 'smash_pot', pots],
    [fence('js', 'await smash_pot({ id: "a" });'), 'smash_pot', pots],
    [fence('json', '{ "tool": "spin_wheel", "arguments": { "id": "a" } }'), 'spin_wheel', pots],
    ['Call the `wheel.spin` pack.', 'wheel.spin', {}],
    ['The packs are `kiln.fire`, `clay.mix` and `wheel.spin`.', 'wheel.spin', {}],
    ['Run the `vase` pipeline.', 'vase', {}],
  ])('%j', async (doc, name, options) => {
    expect(await driftIn(doc, options)).toEqual([`unknown-name ${name}`]);
  });

  test.each([
    'Wait for `kiln_fired`. It fails with `kiln_busy`. Use `kiln_warmth` in your config.',
    '## Tools\n\n| Prompt | Does |\n|-|-|\n| `kiln_plan` | x |',
    '## Tools\n\n- `kiln` tools to fire\n- `clay` tools to mix',
    '- `kiln_fire`\n- `clay_mix`\n- `kiln_plan`\n\nTry the `kiln_plan` prompt.',
    'Call `get_config()`, or run `npm_install`.',
    '## Prompts\n\n### kiln_plan\n\n`clay_guide` explains the clays.',
    '`kiln_bake` will arrive soon. `kiln_vent` is on the roadmap. `kiln_glow` is a planned tool.',
    "We don't have a `kiln_bake` tool. `kiln_vent` isn't available yet.",
    '`kiln_bake` - removed\n\n`kiln_vent`: planned',
  ])('leaves %j alone', async (doc) => {
    expect(await driftIn(doc, studio)).toEqual([]);
  });
});

describe('a count', () => {
  test.each([
    ['It ships 1 tool.', '1'],
    ['Kiln ships 12 tools.', '12'],
    ['Two of its 12 tools are slow.', '12'],
    ['A 12-tool toolkit.', '12'],
    [{ 'docs/index.md': '# Acme\n\nAcme ships 12 tools.' }, '12'],
    [{ 'home.tsx': 'const Home = () => <p>12 typed tools</p>;' }, '12'],
    [{ 'home.tsx': '<p>Ships <b>12</b> tools</p>' }, '12'],
    [fence('mermaid', 'graph LR\n  a[Registry<br/>12 tools]'), '12'],
    [fence('mermaid', 'graph LR\n  a["Registry\\n12 tools"]'), '12'],
  ])('%j', async (doc, number) => {
    expect(await driftIn(doc, studio)).toEqual([`stale-count ${number}`]);
  });

  test.each([
    'Each file exposes one tool. Pick one tool.',
    'It has two tools for pots: `kiln_fire` and `glaze_dip`.',
    'Last year we shipped 9 tools. Mind that v1 shipped 9 tools.',
    'Use up to 12 tools. With >12 tools it is slow.',
    'The log says "Loaded 12 tools".',
    'Most MCP servers have 20 tools. Competitors offer 40 tools.',
    'Unlike Otherware, which has 4 tools, it is small.',
    "Otherware's server exposes 90 tools. Compared with Otherware's 5 tools, it is small.",
    'Some editors only support 40 tools. If you have 40 tools, drop some.',
  ])('is not %j', async (doc) => {
    expect(await driftIn(doc, studio)).toEqual([]);
  });
});

describe('fields', () => {
  test.each([
    `## get_pot\n\n${fence('yaml', 'id: a\ndeep: 2')}`,
    '## get_pot\n\n<dl><dt>id (string)</dt><dd>Which.</dd><dt>depth (int)</dt><dt>deep (int)</dt></dl>',
    '## get_pot\n\n`id` (string, required): Which.\n\n`deep` (integer): How far.',
    '## get_pot\n\n### Parameters\n\n#### `id` (string)\n\nWhich.\n\n#### `deep` (integer)',
    '## get_pot\n\n`{id, deep?}`',
    '- `get_pot` - `{id, deep?}`',
    'The input of `get_pot`: `{id, deep?}`',
  ])('%j', async (doc) => {
    expect(await driftIn(doc, pots)).toEqual(['unknown-input deep']);
  });

  test.each([
    ['`get_pot` returns `{name, hue}`.', 'unknown-output hue'],
    ['Pass `deep` to `get_pot`.', 'unknown-input deep?'],
    ['Call `get_pot` with `deep` set to 2.', 'unknown-input deep'],
  ])('%j', async (doc, finding) => {
    expect(await driftIn(doc, pots)).toEqual([finding]);
  });

  test.each([
    `## get_pot\n\n${fence('yaml', 'port: 80')}`,
    `## get_pot\n\n### Example: \`pots.json\`\n\n${fence('json', '{ "shelves": {} }')}`,
    '- `kiln.fire`\n\nThe server then offers `kiln.my_new_function`.',
    `## get_pot\n\n- **Return example:**\n\n${fence('json', '{ "name": "Tall" }')}`,
    `## get_pot\n\n${fence('json', '{ "id": "p1", "success": true }')}`,
    `## Cracked (get_pot)\n\n${fence('json', '{ "code": -32603, "message": "Cracked" }')}`,
    fence('json', '{ "name": "get_pot", "arguments": { "id": "p1", "depth": {{depth}} } }'),
    fence('ts', "tool('get_pot', { description: 'Gets it.', input: z.object({ id: z.string() }) });"),
    '## Tools\n\n- `get_pot`\n- `list_x` for a whole shelf',
    `## get_pot\n\nExample headers:\n\n${fence('json', '{ "accept": "a" }')}`,
    '## get_pot\n\nReturns:\n\n`name` (string): Its name.',
    '## list_pots\n\nOperators:\n\n- `shelf:` - on a shelf\n- `hue:` - of a hue',
    '## get_pot\n\n| Field | Type |\n|-|-|\n| `depth` | int |\n| ... | |',
    '## get_pot\n\n| Field | Type |\n|-|-|\n| depth | int |\n\nA note.\n\n| id | string |',
    '## get_pot\n\n### Inputs (partial)\n\n| Field | Type |\n|-|-|\n| `depth` | int |',
    `${fence('json', '{ "name": "get_pot", "arguments": {} }')}\nThis returns an error.`,
  ])('leaves %j alone', async (doc) => {
    expect(await driftIn(doc, pots)).toEqual([]);
  });

  test('the last word of a comment does not name the object below it', async () => {
    expect(await driftIn(fence('js', '// Begin a search\n{ "hue": "red" }'), pots)).toEqual([]);
  });

  test('a name may hold dots', async () => {
    const input = { properties: { where: { properties: { 'Glaze.Hue': {} } } } };
    const doc = '## get_pot\n\n- `where` (object)\n- `where.Glaze.Hue` (string)\n- `where.size` (string)';
    expect(await driftIn(doc, withInput(input))).toEqual(['unknown-input where.size']);
  });

  test("the section on one of a tool's actions lists only that action's inputs", async () => {
    const input = { properties: { action: { enum: ['read', 'search'] }, id: {} }, required: ['action'] };
    const sections = ['read', 'search'].map((action) => `### \`${action}\`\n\nInputs:\n\n- \`id\` (string)\n\n`);
    expect(await driftIn(`## get_pot\n\n${sections.join('')}`, withInput(input))).toEqual([]);
  });

  test.each([[5], [[null]], [{}]])('a union of %j allows any value', async (anyOf) => {
    const input = { properties: { hue: { anyOf } } };
    expect(await driftIn('## get_pot\n\n- `hue` (string): one of `red` or `blue`', withInput(input))).toEqual([]);
  });
});
