import type { Json, JsonObject } from '../../src/base/json.js';
import { LIMITS } from '../../src/base/limits.js';
import { fieldsOf } from '../../src/catalog/schema.js';
import type { StepRun } from '../../src/pipelines/model.js';
import { childOf } from '../../src/pipelines/resolve.js';
import { needsSession, SESSION_INPUT, SESSION_OUTPUT } from '../../src/pipelines/session.js';
import type { RecipeStep } from '../../src/recipes/model.js';
import type { StepView } from './model.js';
import type { Site } from './site.js';
import { shorten } from '../../src/generate/text.js';

function shown(value: Json | undefined): string | undefined {
  return value === undefined ? undefined : shorten(JSON.stringify(value, null, 2), LIMITS.shownOutputCharacters);
}

/** A runner passes a session on unasked. Someone who makes the calls by hand has to send it. */
function inputByHand(site: Site, step: RecipeStep, earlier: RecipeStep[], run: StepRun[]): JsonObject | null {
  const opensSession = ({ pack }: RecipeStep, index: number): boolean =>
    run[index]?.output === undefined
      ? fieldsOf(site.packs.get(pack)?.output ?? {}).some(({ name }) => name === SESSION_OUTPUT)
      : Boolean(childOf(run[index].output, SESSION_OUTPUT));
  const opener = earlier.findLast(opensSession);
  if (!step.input || !opener || !needsSession(site.packs.get(step.pack), site.result.config.ambient.inputs)) {
    return step.input;
  }
  return { [SESSION_INPUT]: `\${{ steps.${opener.id}.output.${SESSION_OUTPUT} }}`, ...step.input };
}

export function stepViews(site: Site, steps: RecipeStep[], run: StepRun[] = []): StepView[] {
  return steps.map((step, index) => {
    const ran = run[index];
    return {
      id: step.id,
      pack: { label: step.pack, to: site.map.packUrl(step.pack) },
      input: inputByHand(site, step, steps.slice(0, index), run),
      expectations: [step.expect, step.expectExample].filter((expected) => expected !== undefined),
      expectError: step.expectError,
      run: ran && { status: ran.status, error: ran.error, input: shown(ran.input), output: shown(ran.output) },
    };
  });
}
