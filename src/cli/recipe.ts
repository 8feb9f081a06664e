import { InvalidArgumentError, Option, type Command } from 'commander';
import { PackdocsError } from '../base/errors.js';
import { didYouMean } from '../base/nearest.js';
import type { Catalog } from '../catalog/model.js';
import type { CheckResult } from '../check/check.js';
import type { Config } from '../config/load.js';
import { fileArguments } from './check.js';
import { formatOption, notify, projectCommand, type ProjectOptions } from './options.js';

interface RunFlags extends ProjectOptions {
  format: string;
  input?: Record<string, string>;
  record?: boolean;
  requireLive?: boolean;
}

function addInput(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Write NAME=VALUE.');
  return { ...earlier, [name]: value! };
}

function serverOffering(names: string[], servers: Config[], { packs }: Catalog): Config {
  const offering = servers.filter((config) =>
    names.every((name) => packs.some((pack) => pack.name === name && pack.server === config.name)),
  );
  if (offering.length === 1) return offering[0]!;
  const choices = (offering.length > 0 ? offering : servers).map(({ name }) => name).join(', ');
  const fault = offering.length > 0 ? 'Several servers have' : 'No one server has';
  throw new PackdocsError(`${fault} ${names.join(' and ')}. Choose with --server: ${choices}.`);
}

async function newRecipe(packs: string[], { name, ...project }: ProjectOptions & { name?: string }): Promise<void> {
  const { resolveConfig } = await import('../check/project.js');
  const { loadGroundTruth } = await import('../check/ground-truth.js');
  const { createRecipe } = await import('../recipes/scaffold.js');
  const whole = await resolveConfig(project);
  const { catalog: all } = await loadGroundTruth(whole);
  const config = whole.servers ? serverOffering(packs, whole.servers, all) : whole;
  const catalog = { ...all, packs: all.packs.filter(({ server }) => !whole.servers || server === config.name) };
  const file = await createRecipe({ config, catalog }, packs, name);
  console.log(file);
  notify(`Fill it in, then prove it with: packdocs recipe run ${file}`);
}

async function recipesToRun(config: Config, files: string[]): Promise<string[]> {
  const { defineScope } = await import('../check/scope.js');
  const { findRecipeFiles, recipesAmong } = await import('../recipes/files.js');
  const named = files.length > 0 ? defineScope(config, { files: fileArguments(files) }).only : undefined;
  const owners = [config, ...(config.servers ?? [])];
  const recipes = owners.flatMap((owner) => (named ? recipesAmong(owner, named) : findRecipeFiles(owner)));
  if (recipes.length > 0) return [...new Set(recipes)];
  throw new PackdocsError(
    named
      ? `No recipe is among: ${files.join(', ')}.`
      : `There are no recipes in ${config.cookbook ?? 'the cookbook'}. "packdocs recipe new" starts one.`,
  );
}

/** Before anything runs, since a recipe would pass over a misspelt name, and run with its example. */
async function refuseWrongInputs(config: Config, files: string[], typed: Record<string, string>): Promise<void> {
  const { readRecipes } = await import('../recipes/read.js');
  const { inputsOf } = await import('../recipes/inputs.js');
  const { recipes, findings } = readRecipes(config, files);
  const names = [...new Set(recipes.flatMap(({ recipe }) => Object.keys(inputsOf(recipe, typed))))];
  const unknown = Object.keys(typed).find((name) => !names.includes(name));
  // A malformed recipe may be the one that declares it, and is reported for what it is.
  if (unknown === undefined || findings.length > 0) return;
  const advice = didYouMean(unknown, names) || (names.length > 0 ? ` The inputs: ${names.join(', ')}.` : '');
  throw new PackdocsError(
    `${files.length === 1 ? `${files[0]} has no` : 'No recipe has the'} input "${unknown}".${advice}`,
  );
}

async function render(result: CheckResult, format: string, lastLine?: string): Promise<string> {
  const { formatProofs, proofsAsJson } = await import('../report/proofs.js');
  if (format === 'json') {
    const report = JSON.parse((await import('../report/json.js')).formatJson(result)) as object;
    return JSON.stringify({ ...report, recipes: proofsAsJson(result.recipes) }, null, 2);
  }
  const { formatText } = await import('../report/text.js');
  const parts = [formatProofs(result.recipes), formatText(result, { root: result.config.root }), lastLine];
  return parts.filter(Boolean).join('\n\n');
}

async function runRecipes(named: string[], flags: RunFlags): Promise<void> {
  const { format, input: inputs, record, requireLive, ...project } = flags;
  const { resolveConfig } = await import('../check/project.js');
  const { check } = await import('../check/check.js');
  const { describeNotLive } = await import('../report/proofs.js');
  const config = await resolveConfig(project);
  const files = await recipesToRun(config, named);
  if (inputs) await refuseWrongInputs(config, files, inputs);
  const options = { ...project, files, live: true, run: { inputs, record }, onProgress: notify };
  const result = await check(options);
  const notLive = describeNotLive(result.recipes, files.length);
  const isRefused = requireLive && notLive !== undefined;
  const lastLine = isRefused ? `${notLive} --require-live allows none.` : notLive;
  console.log(await render(result, format, lastLine));
  if (lastLine && format === 'json') notify(lastLine);
  process.exitCode = result.summary.errors > 0 || isRefused ? 1 : 0;
}

export function addRecipeCommand(program: Command): void {
  const recipe = program.command('recipe').description('scaffold a recipe, or run recipes live');
  projectCommand(recipe, 'new <packs...>')
    .description('write a skeleton that calls these packs in order')
    .option('--name <name>', "the file's name (default: the names of the packs)")
    .action(newRecipe);
  projectCommand(recipe, 'run [files...]')
    .description('run recipes on the configured server, and show what each step gives')
    .addOption(formatOption(['text', 'json']))
    .option('--input <name=value>', 'a value in place of an example; may be given again', addInput)
    .addOption(new Option('--record', 'write a recording beside each recipe that passes').conflicts('input'))
    .option('--require-live', 'fail where a recipe did not run on the server')
    .action(runRecipes);
}
