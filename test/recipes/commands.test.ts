import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { check } from '../../src/check/check.js';
import { inlineConfig } from '../../src/config/load.js';
import { recipeSchema } from '../../src/recipes/format.js';
import { createRecipe } from '../../src/recipes/scaffold.js';
import { PLACEHOLDERS } from '../../src/recipes/skeleton.js';
import { bareServer, officialServer } from '../mcp/support.js';
import { number, object, pack, string } from '../pipelines/packs.js';
import { createProject, packdocs, REPO, writeFiles } from '../support/project.js';
import { CATALOG, recipe } from './support.js';

const REMEMBER = recipe(`
inputs:
  name: { type: string, example: Blue mug }
steps:
  - id: save
    pack: create_entities
    input:
      entities: [{ name: "\${{ inputs.name }}", entityType: mug, observations: [chipped] }]
  - id: find
    pack: search_nodes
    input: { query: "\${{ steps.save.output.entities[0].name }}" }
    expect:
      entities: [{ name: "\${{ inputs.name }}", observations: [chipped] }]`);

describe('recipe run', () => {
  const adoptMemory = (files) =>
    createProject({
      'packdocs.config.json': {
        server: { command: officialServer('memory'), env: { MEMORY_FILE_PATH: '${scratch}/memory.jsonl' } },
        cookbook: 'cookbook',
        live: { allow: ['create_entities'] },
      },
      ...files,
    });

  test('proves a two-step recipe on server-memory', async () => {
    const root = adoptMemory({ 'cookbook/remember.md': REMEMBER, 'cookbook/other.md': 'not asked for' });
    const { code, stdout, stderr } = await packdocs(root, ['recipe', 'run', 'cookbook/remember.md']);
    expect(stdout).toMatch(/^passed {3}cookbook\/remember\.md\n/);
    expect(stderr).toBe(
      'Running cookbook/remember.md (2 steps)\n  1/2 save: create_entities\n  2/2 find: search_nodes\n',
    );
    expect(code).toBe(0);
  });

  test('sees a broken one fail, and does not run a destructive one', async () => {
    const root = adoptMemory({
      'cookbook/broken.md': REMEMBER.replace('observations: [chipped]', 'observations: [whole]'),
      'cookbook/forget.md': recipe('steps: [{ id: drop, pack: delete_entities, input: { entityNames: [a] } }]'),
    });
    const { code, stdout } = await packdocs(root, ['recipe', 'run']);
    expect(stdout).toContain('not run  cookbook/forget.md  Checked against schemas only. It calls delete_entities');
    expect(stdout).toContain('cookbook/broken.md:14:63  error  recipe-failed');
    expect(stdout).toContain('Expected "entities[0].observations[0]" to be "chipped", but it is "whole".');
    expect(code).toBe(1);
  });

  test('gives exit 2 for a file that is no recipe', async () => {
    const { code, stderr } = await packdocs(adoptMemory({ 'notes.md': 'Notes.' }), ['recipe', 'run', 'notes.md']);
    expect([code, stderr]).toEqual([2, 'packdocs: No recipe is among: notes.md.\n']);
  });
});

describe('recipe new', () => {
  const config = { snapshot: 'catalog.json', cookbook: 'cookbook' };
  const fillIn = (root, file, placeholder) =>
    writeFiles(root, { [file]: readFileSync(join(root, file), 'utf8').replace(placeholder, 'A mug.') });

  test('wires the packs from their schemas, and never replaces a file', async () => {
    const root = createProject({ 'catalog.json': CATALOG, 'packdocs.config.json': config });
    const args = ['recipe', 'new', 'clay.mix', 'kiln.fire'];
    expect(await packdocs(root, args)).toMatchObject({ code: 0, stdout: 'cookbook/clay-mix-kiln-fire.md\n' });
    const untouched = await check({ root, files: ['cookbook'] });
    expect(untouched.recipes).toEqual([]);
    expect(untouched.findings).toMatchObject([{ rule: 'invalid-recipe', severity: 'error', line: 3 }]);
    fillIn(root, 'cookbook/clay-mix-kiln-fire.md', PLACEHOLDERS.description);
    const halfDone = await check({ root, files: ['cookbook'] });
    expect(halfDone.findings).toMatchObject([{ severity: 'warning', token: PLACEHOLDERS.advice }]);
    fillIn(root, 'cookbook/clay-mix-kiln-fire.md', PLACEHOLDERS.advice);
    const { findings, recipes } = await check({ root, files: ['cookbook'] });
    expect(findings).toEqual([]);
    expect(recipes[0].recipe.steps.map(({ input }) => input)).toEqual([
      { clay: '${{ inputs.clay }}' },
      { lump: '${{ steps.mix.output.lump }}' },
    ]);
    writeFiles(root, { 'cookbook/clay-mix-kiln-fire.md': 'my work' });
    expect((await packdocs(root, args)).code).toBe(2);
    expect(readFileSync(join(root, 'cookbook/clay-mix-kiln-fire.md'), 'utf8')).toBe('my work');
  });

  test('writes a skeleton whose wiring is sound, whatever the schemas hold', async () => {
    const fields = {
      'odd name: #': { ...string, description: 'One\n---\n"two": ${{ three }}' },
      heat: { ...number, minimum: 600 },
      code: { ...string, minLength: 20 },
      glaze: { enum: ['matte'] },
      tree: object({ twigs: { type: 'array', items: { $ref: '#/properties/tree' } } }, ['twigs']),
    };
    const odd = pack('odd/pack', object({ ...fields, 'x\n---\ny': string }, Object.keys(fields)), null);
    const catalog = { ...CATALOG, packs: [...CATALOG.packs, odd] };
    const root = createProject({ 'catalog.json': catalog });
    const file = await createRecipe({ config: inlineConfig(root, config), catalog }, [
      'odd/pack',
      'odd/pack',
      'shed.open',
      'shed.read',
    ]);
    for (const placeholder of Object.values(PLACEHOLDERS)) fillIn(root, file, placeholder);
    const { findings, recipes } = await check({ root, config, files: ['cookbook'] });
    expect(findings).toEqual([]);
    expect(recipes[0].recipe.steps.map(({ id }) => id)).toEqual(['pack', 'pack_2', 'open', 'read']);
    expect(recipes[0].recipe.inputs).toMatchObject({ heat: { example: 600 }, glaze: { example: 'matte' } });
  });

  test.each([
    [['kiln.fir'], undefined, 'There is no pack "kiln.fir". Did you mean "kiln.fire"?'],
    [['kiln.fire'], '../outside', '"../outside" cannot name a recipe.'],
  ])('refuses %j named %s', async (packs, name, message) => {
    const project = { config: inlineConfig(createProject(), config), catalog: CATALOG };
    await expect(createRecipe(project, packs, name)).rejects.toThrow(message);
  });
});

test('with several servers, a recipe is written for the one that has its packs, and runs in its folder', async () => {
  const server = (name) => ({ root: name, server: { command: ['node', 'server.mjs'] } });
  const root = createProject({
    'packdocs.config.json': { servers: { kiln: server('kiln'), glaze: server('glaze') } },
    'kiln/server.mjs': bareServer('serveTools({ fire: text, look: text })'),
    'glaze/server.mjs': bareServer('serveTools({ dip: text, look: text })'),
  });
  expect((await packdocs(root, ['recipe', 'new', 'look'])).stderr).toContain('Choose with --server: kiln, glaze.');
  expect((await packdocs(root, ['recipe', 'new', 'look', 'dip'])).stdout).toBe('glaze/cookbook/look-dip.md\n');
  const { code, stdout } = await packdocs(root, ['recipe', 'run']);
  expect(stdout).toMatch(/^passed {3}glaze\/cookbook\/look-dip\.md\n[^]*still the skeleton/);
  expect(code).toBe(1);
});

test('the JSON Schema for editors is current (vitest --update rewrites it)', async () => {
  const schema = z.toJSONSchema(recipeSchema, { io: 'input', target: 'draft-7' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(join(REPO, 'schemas/recipe.schema.json'));
});
