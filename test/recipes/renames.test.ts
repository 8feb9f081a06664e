import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { object, string } from '../pipelines/packs.js';
import { createProject, packdocs } from '../support/project.js';

const catalog = (tool, field) => ({
  packs: [
    { name: tool, description: 'Mixes.', input: object({ wet: string }), output: object({ lump: string }, ['lump']) },
    { name: 'fire_kiln', description: 'Fires.', input: object({ lump: string, [field]: { type: 'number' } }) },
  ],
});

const recipe = (tool, field) => `---
title: I want a mug
inputs:
  top_heat: { type: number, example: 900 }
steps:
  - id: mix_clay
    pack: ${tool}
  - id: fire
    pack: fire_kiln
    input: { lump: "\${{ steps.mix_clay.output.lump }}", ${field}: "\${{ inputs.top_heat }}" }
---
`;

test('fix renames the calls of a recipe, and not the steps and inputs that are named after them', async () => {
  const root = createProject({
    'packdocs.config.json': { snapshot: 'now.json', cookbook: 'cookbook', reference: 'generated' },
    'README.md': '# Pottery\n',
    'then.json': catalog('mix_clay', 'top_heat'),
    'now.json': catalog('wedge_clay', 'peak_heat'),
    'cookbook/mug.md': recipe('mix_clay', 'top_heat'),
  });
  const { code, stderr } = await packdocs(root, ['fix', '--since', 'then.json']);
  expect(readFileSync(join(root, 'cookbook/mug.md'), 'utf8'), stderr).toBe(recipe('wedge_clay', 'peak_heat'));
  expect(code).toBe(0);
});
