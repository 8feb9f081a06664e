import { packagePath } from '../../base/package-root.js';
import type { Pack } from '../../catalog/model.js';
import type { Recipe } from '../../recipes/model.js';
import { readRecipes } from '../../recipes/read.js';
import type { StoredPipeline } from './model.js';

/** `expectExample` is dropped: it speaks of the example inputs, and a run brings its own. */
function toStarter({ slug, title, description, inputs, steps }: Recipe): StoredPipeline {
  const ownSteps = steps.map(({ expectExample, ...step }) => ({ ...step, input: step.input ?? {} }));
  return { id: `builtin.${slug}`, builtin: true, name: title, description, inputs, steps: ownSteps };
}

/** The package's own cookbook as pipelines, so that each has one definition. A project's cookbook is not served. */
export function readStarters(packs: readonly Pack[], notify: (message: string) => void): StoredPipeline[] {
  const { recipes, findings } = readRecipes({ root: packagePath(), cookbook: 'cookbook' });
  for (const { file, line, message } of findings) notify(`Skipping the starter in ${file}:${line}: ${message}`);
  const names = new Set(packs.map(({ name }) => name));
  return recipes.flatMap(({ recipe }) => {
    const starter = toStarter(recipe);
    const absent = recipe.pipeline ?? recipe.steps.find(({ pack }) => !names.has(pack))?.pack;
    if (absent) notify(`Skipping the starter ${starter.id}: this server has no ${absent}.`);
    return absent ? [] : [starter];
  });
}
