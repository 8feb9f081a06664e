import { expect, test } from 'vitest';
import { check } from '../../src/check/check.js';
import { CATALOG } from '../recipes/support.js';
import { createProject } from '../support/project.js';

const STEPS = 'title: A mug\n\nsteps:\n  - { id: spin, pack: wheel.spin }\n';

async function rulesBroken(name, text) {
  const root = createProject({ 'catalog.json': CATALOG, 'README.md': '# Mugs\n', [`cookbook/${name}`]: text });
  const { findings } = await check({ root, config: { snapshot: 'catalog.json', reference: 'generated' } });
  return [...new Set(findings.map(({ rule }) => rule))];
}

test.each([
  ['is never closed', 'a.md', `---\n${STEPS}\nAdvice.\n`],
  ['is never opened', 'a.md', `${STEPS}---\n`],
  ['starts after a blank line', 'a.md', `\n---\n${STEPS}---\n`],
  ['misspells "steps"', 'a.md', `---\n${STEPS.replace('steps', 'step')}---\n`],
  ['is MDX', 'a.mdx', `---\n${STEPS}---\n`],
])('a cookbook is found where its only recipe %s', async (_title, name, text) => {
  expect(await rulesBroken(name, text)).toEqual(['invalid-recipe']);
});

test.each([
  ['a.md', '---\ntitle: Firing\nstep: 2\n---\n\nA pack: a tool.\n'],
  ['a.md', `# Firing\n\n\`\`\`yaml\n${STEPS}\`\`\`\n`],
  ['a.mdx', '---\nsteps: 3\n---\n'],
])('a cookbook of prose is left alone: %s with %j', async (name, text) => {
  expect(await rulesBroken(name, text)).toEqual([]);
});
