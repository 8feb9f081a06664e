import { expect, test } from 'vitest';
import { checkRecipes, recipe } from './support.js';

const SITE = {
  'website/docusaurus.config.mjs':
    "export default { presets: [['packdocs/preset', { docs: { routeBasePath: '/' } }]] };",
  'website/docs/01-guides/02-firing.md': '# Firing\n',
  'website/docs/glaze.md': '---\nslug: /colours\n---\n',
  'website/src/pages/about.tsx': '',
};

async function findingsOn(advice, files = SITE) {
  const text = `${recipe('steps: [{ id: spin, pack: wheel.spin }]')}\n${advice}\n`;
  const { findings } = await checkRecipes({ ...files, 'cookbook/mugs/blue.md': text });
  return findings.filter(({ rule }) => rule === 'invalid-recipe');
}

test('links to pages that the site has are left alone, and so is code', async () => {
  const routes = ['/', '/guides/firing#heat', '/colours/', '/about', '/packs/kiln-fire', '/cookbook/mugs-blue?x=1'];
  const others = ['/pipelines/builtin-mug', '/blog/tags/clay', '//example.test/x'];
  const advice = `${[...routes, ...others].map((route) => `[a](${route})`).join(' ')} \`[b](/nowhere)\``;
  expect(await findingsOn(advice)).toEqual([]);
});

test.each([
  ['See [it](/guides/cooling).', 10, 'no route holds "cooling".'],
  ['See [it](/packs/kiln.fire).', 10, 'Did you mean "kiln-fire"?'],
  ['See [it](/guides/firing.md).', 10, 'Did you mean "firing"?'],
  ['See [it](/docs/guides/firing).', 10, 'no route holds "docs".'],
  ['[it]: /cookbook/mugs-red', 7, 'no route holds "mugs-red".'],
])('%s is an error, at its line', async (advice, column, words) => {
  expect(await findingsOn(advice)).toMatchObject([
    { severity: 'error', file: 'cookbook/mugs/blue.md', line: 8, column, message: expect.stringContaining(words) },
  ]);
});

test.each([
  ['no site', {}],
  ['a plugin that may add routes', { 'docusaurus.config.js': "export default { plugins: ['openapi'] };" }],
])('with %s, it is a warning', async (_title, files) => {
  expect(await findingsOn('See [it](/api/fire).', files)).toMatchObject([{ severity: 'warning' }]);
});
