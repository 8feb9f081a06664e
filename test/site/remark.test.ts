import { remark } from 'remark';
import remarkDirective from 'remark-directive';
import remarkGfm from 'remark-gfm';
import { describe, expect, test } from 'vitest';
import { createProject, REPO } from '../support/project.js';

// The compiled entry, since it has Node itself load the rest.
const { default: remarkPackdocs } = await import(`${REPO}dist/plugins/remark/index.js`);

const input = {
  type: 'object',
  properties: { heat: { type: 'integer', maximum: 1300, description: 'A | b <i>.' } },
  required: ['heat'],
};
const root = createProject({
  'packdocs.config.yaml': 'snapshot: catalog.json\ncounts: { adrs: { files: "adrs/*.md" } }\n',
  'catalog.json': {
    packs: [{ name: 'kiln.fire', input }, { name: 'clay_mix' }],
    pipelines: [{ id: 'mug', steps: [] }],
  },
  'adrs/1.md': '',
});

describe.each([
  ['with remark-directive', [remarkDirective]],
  ['without it', []],
])('the remark plugin, %s', (_name, plugins) => {
  const processor = remark()
    .use([remarkGfm, ...plugins])
    .use(remarkPackdocs, { root, packUrl: (name) => `/tools/${name}` });
  const fill = async (value) => String(await processor.process({ path: 'page.md', value })).trim();

  test.each([
    [':count[packs] packs, **:count[pipelines]** and :count[adrs].', '2 packs, **1** and 1.'],
    ['Use :pack[kiln.fire] in :pipeline[mug].', 'Use [`kiln.fire`](/tools/kiln.fire) in `mug`.'],
    ['## On :pack[clay_mix]', '## On `clay_mix`'],
    ['`:count[packs]`\n\n```\n:pack[gone]\n```', '`:count[packs]`\n\n```\n:pack[gone]\n```'],
    ['::outputs[kiln.fire]', 'No schema is known.'],
  ])('fills in %j', async (written, filled) => {
    expect(await fill(written)).toBe(filled);
  });

  test('leaves an escaped directive alone', async () => {
    expect((await fill('\\:count[packs]')).replaceAll('\\', '')).toBe(':count[packs]');
  });

  test("embeds a table in which the registry's text is text", async () => {
    const lastRow = (await fill('::inputs[kiln.fire]')).split('\n').at(-1).replace(/ +/g, ' ');
    expect(lastRow).toBe('| `heat` | integer | yes | A \\| b \\<i>. Maximum: `1300`. |');
  });

  test("keeps a count out of a heading's anchor", async () => {
    const tree = await processor.run(processor.parse('## All :count[packs] packs, in short'));
    expect(tree.children[0].data.hProperties.id).toBe('all-packs-in-short');
  });

  test('fails with the line of each fault', async () => {
    await expect(fill('One\nand :pack[kiln.fir].\n\n:count[kilns]')).rejects.toMatchObject({
      message:
        'page.md:2: :pack[kiln.fir] names no pack. Did you mean "kiln.fire"?\n' +
        'page.md:4: :count[kilns] counts nothing known. Known: packs, tools, pipelines, adrs.',
    });
  });
});
