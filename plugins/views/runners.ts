import type { Json } from '../../src/base/json.js';
import { fieldsOf } from '../../src/catalog/schema.js';
import { CONFIG_FILES, type Config } from '../../src/config/load.js';
import { JOB_ID_FIELDS } from '../../src/mcp/job-state.js';
import { WRAPPER_FIELD } from '../../src/pipelines/json-text.js';
import { childOf, referencesIn } from '../../src/pipelines/resolve.js';
import { allSteps, type Recipe, type RecipeProof } from '../../src/recipes/model.js';
import type { RunnersView } from './recipe-model.js';
import { serverView } from './server.js';
import type { Site } from './site.js';

const BUNDLED_REST = { url: 'http://127.0.0.1:8787/api/v1/packs', command: 'npx packdocs serve --http 8787' };

function isBundled({ server }: Config): boolean {
  const command = server?.command ?? [];
  return command.some((word, index) => /(^|[/\\])packdocs(\.mjs)?$/.test(word) && command[index + 1] === 'serve');
}

/** MCP has no plain HTTP call, so curl is shown only for a server that is known to have a REST route. */
function restOf({ options, config }: Site): RunnersView['rest'] {
  if (options.restUrl !== undefined) return { url: options.restUrl.replace(/\/$/, '') };
  return isBundled(config) ? BUNDLED_REST : undefined;
}

function commandOf({ file: configFile }: Config, { file }: Recipe): string[] {
  const config =
    configFile === undefined || CONFIG_FILES.includes(configFile) ? [] : ['--config', configFile, '--root', '.'];
  return [file.replace(/^-/, './-'), ...config];
}

/** By the run where there was one, and else by the schema in which the Python SDKs wrap a text. */
function referencesIntoText({ packs }: Site, { recipe, run }: RecipeProof): string[] {
  const steps = allSteps(recipe);
  return referencesIn(steps.map(({ input }) => input)).flatMap(({ step, path, text }) => {
    const index = steps.findIndex(({ id }) => id === step);
    if (index < 0 || path.length === 0) return [];
    const output: Json | undefined = run[index]?.output;
    if (output !== undefined) return path.reduce(childOf, output) === undefined ? [text] : [];
    const fields = fieldsOf(packs.get(steps[index]!.pack)?.output ?? {});
    return fields.length === 1 && fields[0]!.name === WRAPPER_FIELD ? [text] : [];
  });
}

/** Only packdocs follows a job to its end. A script would hand the next step its id in place of its result. */
function mayStartJob({ server }: Config, { run }: RecipeProof): boolean {
  if (run.length === 0) return server?.jobs !== undefined;
  const fields = server?.jobs ? [server.jobs.id] : JOB_ID_FIELDS;
  return run.some(({ output }) => fields.some((field) => childOf(output, field) !== undefined));
}

export function runnersOf(site: Site, proof: RecipeProof): RunnersView {
  const { config, catalog } = site;
  const { recipe } = proof;
  const steps = allSteps(recipe);
  const intoText = referencesIntoText(site, proof);
  // A server that already runs shares no folder with the reader.
  const needsScratch =
    Object.keys(recipe.files).length > 0 ||
    referencesIn(steps.map(({ input, expect = null }) => [input, expect])).some(({ root }) => root === 'scratch');
  const isScriptable = !mayStartJob(config, proof);
  const storesPipelines = isBundled(config) || catalog.pipelines.length > 0;
  const envelope = config.server?.envelope;
  return {
    command: config.server && commandOf(config, recipe),
    server: isScriptable ? serverView(config) : undefined,
    rest: isScriptable && !needsScratch && intoText.length === 0 ? restOf(site) : undefined,
    pipeline:
      storesPipelines && !needsScratch
        ? { name: recipe.slug, steps: steps.map(({ expectExample, ...step }) => step) }
        : undefined,
    envelope: envelope === undefined ? undefined : { path: envelope.split('.'), kept: config.ambient.outputs },
    intoText,
  };
}
