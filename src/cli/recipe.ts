import type { Command } from 'commander';
import { PackdocsError } from '../base/errors.js';
import type { Config } from '../config/load.js';
import { fileArguments } from './check.js';
import { formatOption, notify, projectCommand, type ProjectOptions } from './options.js';

async function newRecipe(packs: string[], { name, ...project }: ProjectOptions & { name?: string }): Promise<void> {
  const { resolveConfig } = await import('../check/project.js');
  const { loadGroundTruth } = await import('../check/ground-truth.js');
  const { createRecipe } = await import('../recipes/scaffold.js');
  const config = await resolveConfig(project);
  const { catalog } = await loadGroundTruth(config);
  const file = await createRecipe({ config, catalog }, packs, name);
  console.log(file);
  notify(`Fill it in, then prove it with: packdocs recipe run ${file}`);
}

async function recipesToRun(config: Config, files: string[]): Promise<string[]> {
  const { defineScope } = await import('../check/scope.js');
  const { findRecipeFiles, recipesAmong } = await import('../recipes/files.js');
  const named = files.length > 0 ? defineScope(config, { files: fileArguments(files) }).only : undefined;
  const recipes = named ? recipesAmong(config, named) : findRecipeFiles(config);
  if (recipes.length > 0) return recipes;
  throw new PackdocsError(
    named
      ? `No recipe is among: ${files.join(', ')}.`
      : `There are no recipes in ${config.cookbook ?? 'the cookbook'}. "packdocs recipe new" starts one.`,
  );
}

async function runRecipes(files: string[], { format, ...project }: ProjectOptions & { format: string }): Promise<void> {
  const { resolveConfig } = await import('../check/project.js');
  const { check } = await import('../check/check.js');
  const config = await resolveConfig(project);
  const result = await check({ ...project, files: await recipesToRun(config, files), live: true, onProgress: notify });
  if (format === 'json') console.log((await import('../report/json.js')).formatJson(result));
  else {
    const { formatProofs } = await import('../report/proofs.js');
    const { formatText } = await import('../report/text.js');
    console.log([formatProofs(result.recipes), formatText(result, { root: config.root })].filter(Boolean).join('\n\n'));
  }
  process.exitCode = result.summary.errors > 0 ? 1 : 0;
}

export function addRecipeCommand(program: Command): void {
  const recipe = program.command('recipe').description('scaffold a recipe, or run recipes live');
  projectCommand(recipe, 'new <packs...>')
    .description('write a skeleton that calls these packs in order')
    .option('--name <name>', "the file's name (default: the names of the packs)")
    .action(newRecipe);
  projectCommand(recipe, 'run [files...]')
    .description('run recipes on the configured server')
    .addOption(formatOption(['text', 'json']))
    .action(runRecipes);
}
