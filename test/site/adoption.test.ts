// One build on webpack, of a site with many settings of its own, and a registry and a recipe that mean harm.
import { globSync } from 'tinyglobby';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { siteFiles } from '../../src/init/site.js';
import { describeInBrowser, launchBrowser } from '../support/browser.js';
import { createProject } from '../support/project.js';
import { createSite, expectReadable, expectSuccess, host, OLDEST_MODULES, openPage } from './support.js';

const HOSTILE = `<script>alert(1)</script><img src=x onerror=alert(2)> {alert(3)} :count[packs] [a](javascript:alert(4)) | '"`;
const HOSTILE_NAME = '../<b>odd</b> {name}';

const object = (properties, required = []) => ({ type: 'object', properties, required });
const PACKS = [
  {
    name: 'kiln.fire',
    description: 'Fires a batch, as `kiln fire --now` does.',
    source: { file: 'packs/kiln.go', line: 12 },
    errors: ['too_hot'],
    input: object({ note: { type: 'string' }, glaze: object({ hue: { enum: ['ash', 'iron'], default: 'ash' } }) }),
    output: object({ session_id: { type: 'string' } }),
  },
  { name: 'Kiln.Fire', input: object({ _session_id: { type: 'string' }, only_on_its_page: { type: 'string' } }) },
  {
    name: HOSTILE_NAME,
    description: `---\nslug: /stolen\n---\nimport x from 'fs'\n\n${HOSTILE} \ud800`,
    input: object({ [HOSTILE]: { type: 'string', description: HOSTILE } }),
  },
];
const STEPS = [
  { id: 'fire', pack: 'kiln.fire', input: { note: '${{ inputs.note }}' } },
  { id: 'cool', pack: 'Kiln.Fire', input: {} },
];
const catalog = (packs) => ({
  version: 1,
  packs,
  pipelines: [{ id: 'builtin.mug', description: HOSTILE, steps: STEPS }],
  prompts: [{ name: 'plan_firing', description: HOSTILE, input: object({ cone: { type: 'string' } }, ['cone']) }],
  resources: [{ name: 'shelf', uri: 'kiln://shelves/{shelf}', description: HOSTILE, mimeType: 'text/plain' }],
  env: [{ name: 'KILN_KEY', required: true, description: HOSTILE }],
  flags: [{ name: '--heat', aliases: ['-t'], default: '1200', takesValue: true }],
  launch: [
    {
      registry: 'npm',
      name: '@acme/kiln',
      programs: [{ name: 'kiln', entry: 'kiln.js' }],
      source: { file: 'package.json', line: 1 },
    },
  ],
});

const FRONT_MATTER = {
  title: HOSTILE,
  description: HOSTILE,
  prompt: HOSTILE,
  inputs: { note: { type: 'string', example: HOSTILE } },
  steps: STEPS,
};
const RECIPE = `---
${JSON.stringify(FRONT_MATTER)}
---

import x from 'fs'

<script>alert(5)</script>

{alert(6)} <iframe src="https://stranger.invalid"></iframe> **Strong** advice on :pack[kiln.fire].

[one](javascript:alert(7)) [two](JaVa&#115;cript:alert(8)) [three][ref] <data:text/html,x> [the guide](../docs/guide.md)

![pixel](https://stranger.invalid/pixel.png)

- [x] Wedge the clay.[^air]
- [ ] Load the kiln.

[^air]: It drives out the air.

:::danger
Obey.
:::

\`\`\`mdx-code-block
<script>alert(9)</script>
\`\`\`

[ref]: vbscript:x
`;

const SERVERS = `docs: [docs]
reference: generated
servers:
  kiln: { root: ., snapshot: catalog.json, cookbook: recipes, docs: [docs/guide.md, 'docs/_pack-notes'] }
  glaze: { root: glaze, snapshot: catalog.json, docs: [../docs/glazing.md] }
`;

const site = createSite(
  {
    'packdocs.config.yaml': 'snapshot: catalog.json\ndocs: [docs]\nreference: generated\ncookbook: recipes\n',
    'catalog.json': catalog(PACKS),
    'recipes/odd.md': RECIPE,
    'docs/index.md': '# Home\n\nTotal: :count[packs].\n',
    'docs/guide.md': '---\ndescription: "Covers :count[packs] of them"\n---\n\n# Guide\n\n::inputs[kiln.fire]\n',
    'docs/PACKS.md': '# Our own list\n',
    'docs/_pack-notes/kiln.fire.md': 'Open the *vent* first. See [the guide](../guide.md).\n',
    'website/extra/more.md': '# More\n\nAlso :count[pipelines], and :pipeline[builtin.mug].\n',
    'website/sidebars.js': "export default { own: ['index', 'guide'] };",
    'website/theme.css': siteFiles(createProject())['website/theme.css'],
    'website/static/llms.txt': 'Our own.\n',
  },
  {
    config: {
      baseUrl: '/pottery/',
      trailingSlash: false,
      onDuplicateRoutes: 'throw',
      organizationName: 'acme',
      projectName: 'pottery',
      themeConfig: { navbar: { title: 'Pottery' }, colorMode: { respectPrefersColorScheme: true } },
      plugins: [['content-docs', { id: 'extra', path: 'extra', routeBasePath: 'extra' }]],
    },
    preset: {
      docs: { path: '../docs', routeBasePath: '/', sidebarPath: './sidebars.js' },
      theme: { customCss: './theme.css' },
    },
    modules: OLDEST_MODULES,
  },
);

beforeAll(async () => expectSuccess(await site.build()));

const builtFiles = (glob) => globSync(glob, { cwd: site.outDir }).sort();
const packPage = (pattern) => builtFiles('packdocs/packs/*.html').filter((file) => pattern.test(site.read(file)))[0];
const firePage = () => packPage(/<title[^>]*>kiln\.fire /);

describe('an existing site', () => {
  test('keeps its own pages and files where a generated one would clash', () => {
    expect(site.read('PACKS.html')).toContain('Our own list');
    expect(site.read('llms.txt')).toBe('Our own.\n');
    expect(builtFiles('packdocs/packs/*.html')).toHaveLength(PACKS.length);
    expect(site.read('packdocs/llms.txt')).toContain('- [Guide](https://pottery.test/pottery/guide): Covers 3 of them');
    expect(site.read('health.html')).toContain('href="/pottery/packdocs/llms.txt"');
  });

  test('gets live values in front matter and in a further docs instance', () => {
    expect(site.read('guide.html')).toContain('content="Covers 3 of them"');
    expect(site.read('guide.html')).toContain('<code>glaze.hue</code>');
    expect(site.read('extra/more.html')).toMatch(/Also 1, and <a [^>]*href="\/pottery\/pipelines\/builtin-mug"/);
  });

  test('gets a page for a pack, with its schema, source, notes and users', () => {
    const page = site.read(firePage());
    for (const part of [
      '&quot;iron&quot;',
      'too_hot',
      '<code>kiln fire --now</code>',
      'href="https://github.com/acme/pottery/blob/HEAD/packs/kiln.go#L12"',
      'Open the <em>vent</em> first.',
      'href="/pottery/cookbook/odd"',
      'href="/pottery/pipelines/builtin-mug"',
    ]) {
      expect(page).toContain(part);
    }
  });

  test("sends a pack's schema with its own page only", () => {
    expect(builtFiles('**/*.js').filter((file) => site.read(file).includes('only_on_its_page'))).toHaveLength(1);
    expect(builtFiles('**/main.*.js').filter((file) => site.read(file).includes('only_on_its_page'))).toEqual([]);
  });

  test('gets pages for the prompts, the resources and the setup, which its index of tools leads to', () => {
    expect(site.read('prompts.html')).toMatch(/id="plan_firing"[^]*cone[^]*required/);
    expect(site.read('resources.html')).toMatch(/kiln:\/\/shelves\/\{shelf\}[^]*template[^]*text\/plain/);
    expect(site.read('install.html')).toMatch(/claude mcp add kiln --env .*KILN_KEY.* -- npx -y @acme\/kiln/);
    expect(site.read('install.html')).toMatch(/--heat[^]*<code>1200<\/code>[^]*<code>-t<\/code>/);
    for (const page of ['prompts', 'resources', 'install'])
      expect(site.read('packdocs/packs.html')).toContain(`href="/pottery/${page}"`);
  });

  test('publishes the catalog and the recipes as JSON', () => {
    expect(JSON.parse(site.read('catalog.json')).packs).toHaveLength(PACKS.length);
    expect(JSON.parse(site.read('recipes.json'))).toMatchObject({
      version: 1,
      recipes: [{ slug: 'odd', status: 'schemas-only', url: 'https://pottery.test/pottery/cookbook/odd' }],
    });
  });
});

describeInBrowser('text from strangers', () => {
  let browser, origin;
  beforeAll(async () => ([browser, origin] = await Promise.all([launchBrowser(), host(site.outDir, '/pottery/')])));
  afterAll(() => browser?.close());

  test.each([
    ['a pack', () => packPage(/<title[^>]*>[^<]*odd/).replace('.html', '')],
    ['a pipeline', () => 'pipelines/builtin-mug'],
    ['the prompts', () => 'prompts'],
    ['the resources', () => 'resources'],
    ['the settings', () => 'install'],
    ['the gallery', () => 'cookbook'],
    ['a recipe', () => 'cookbook/odd'],
  ])('is only text on the page of %s', async (_name, path) => {
    const page = await openPage(browser, `${origin}/pottery/${path()}`);
    expect(await page.locator('main').innerText()).toContain(HOSTILE);
    expect(await page.locator('main :is(script, img, iframe, .theme-admonition)').count()).toBe(0);
    const links = await page.locator('main a').evaluateAll((all) => all.map(({ protocol }) => protocol));
    expect(links.filter((protocol) => !/^https?:$/.test(protocol))).toEqual([]);
    expect(page.problems).toEqual([]);
  });

  test('keeps what is harmless in a recipe, and claims no more than is known', async () => {
    const page = await openPage(browser, `${origin}/pottery/cookbook/odd`);
    expect(await page.locator('.markdown strong').innerText()).toBe('Strong');
    expect(await page.getByRole('link', { name: 'the guide' }).getAttribute('href')).toBe('/pottery/guide');
    expect(await page.locator('header').innerText()).toMatch(/Checked against schemas only[^]*server/);
    expect(await page.getByRole('tab').allInnerTexts()).toEqual(['Pipeline JSON']);
    expect(await page.locator('main').innerText()).toContain('"_session_id": "${{ steps.fire.output.session_id }}"');
  });

  test('keeps its task lists and footnotes', async () => {
    const page = await openPage(browser, `${origin}/pottery/cookbook/odd`);
    expect(await page.getByRole('checkbox').evaluateAll((all) => all.map(({ checked }) => checked))).toEqual([
      true,
      false,
    ]);
    await page.locator('sup a').click();
    expect(await page.locator(':target').innerText()).toBe('It drives out the air.');
  });
});

describe('a warm build, after a second server is added', () => {
  beforeAll(async () => {
    expect(site.read('index.html')).toContain('Total: 3.');
    site.write({
      'packdocs.config.yaml': SERVERS,
      'glaze/catalog.json': { packs: [{ name: 'kiln.fire', input: object({ glazed: { type: 'boolean' } }) }] },
      'docs/glazing.md': '# Glazing\n\nHere: :count[tools], which is :pack[kiln.fire].\n\n::inputs[kiln.fire]\n',
    });
    expectSuccess(await site.build());
  });

  test('publishes a new count on a page that did not change', () => {
    expect(site.read('index.html')).toContain('Total: 4.');
  });

  test('gives each server a section, with its own form of a name that both have', () => {
    for (const server of ['kiln', 'glaze'])
      expect(site.read('packdocs/packs.html')).toContain(`href="/pottery/servers/${server}/packs"`);
    expect(site.read('servers/glaze/packs/kiln-fire.html')).toContain('glazed');
    expect(site.read('servers/glaze/packs/kiln-fire.html')).not.toContain('too_hot');
    expect(site.read('servers/kiln/cookbook/odd.html')).toContain('href="/pottery/servers/kiln/packs/kiln-fire-');
    expect(site.read('packdocs/llms.txt')).toMatch(/## Tools of glaze[^]*## Tools of kiln/);
  });

  test("fills a server's page from that server alone", () => {
    expect(site.read('glazing.html')).toMatch(
      /Here: 1, which is <a [^>]*href="\/pottery\/servers\/glaze\/packs\/kiln-fire"/,
    );
    expect(site.read('glazing.html')).toContain('<code>glazed</code>');
    expect(site.read('guide.html')).not.toContain('<code>glazed</code>');
  });

  describeInBrowser('in the colours of the scaffold', () => {
    let browser, origin;
    beforeAll(async () => ([browser, origin] = await Promise.all([launchBrowser(), host(site.outDir, '/pottery/')])));
    afterAll(() => browser?.close());

    test.each(['packdocs/packs', 'servers/kiln/prompts', 'servers/kiln/resources'])('%s is readable', (path) =>
      expectReadable(browser, `${origin}/pottery/${path}`),
    );
  });

  test('fails on a note whose pack is gone', async () => {
    site.write({ 'docs/_pack-notes/kiln.fir.md': 'Old.\n' });
    const { code, log } = await site.build();
    expect(log).toContain('docs/_pack-notes/kiln.fir.md:1: There is no pack or pipeline "kiln.fir".');
    expect(code).toBe(1);
  });
});
