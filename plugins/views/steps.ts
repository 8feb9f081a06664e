import type { Json, JsonObject } from '../../src/base/json.js';
import { LIMITS } from '../../src/base/limits.js';
import { fieldsOf } from '../../src/catalog/schema.js';
import type { StepRun } from '../../src/pipelines/model.js';
import { fieldOf } from '../../src/pipelines/resolve.js';
import { needsSession, SESSION_INPUT, SESSION_OUTPUT } from '../../src/pipelines/session.js';
import type { RecipeStep } from '../../src/recipes/model.js';
import type { StepView } from './model.js';
import type { Site } from './site.js';
import { shorten } from '../../src/generate/text.js';

function shown(value: Json | undefined): string | undefined {
  if (value === undefined) return undefined;
  return shorten(typeof value === 'string' ? value : JSON.stringify(value, null, 2), LIMITS.shownOutputCharacters);
}

function runView({ status, input, output, error }: StepRun): StepView['run'] {
  const sent = error?.sent;
  // The runner's own errors have nothing that was sent, but for a failure with another code than the expected one.
  const isOurs = error && (sent === undefined || error.code === 'expectation_failed');
  return {
    status,
    input: shown(input),
    output: shown(output),
    error: shown(sent),
    fault: isOurs ? error.message : undefined,
  };
}

/** A runner passes a session on unasked. Someone who makes the calls by hand has to send it. */
function inputByHand(site: Site, step: RecipeStep, earlier: RecipeStep[], run: StepRun[]): JsonObject | null {
  const opensSession = ({ pack }: RecipeStep, index: number): boolean =>
    run[index]?.output === undefined
      ? fieldsOf(site.packs.get(pack)?.output ?? {}).some(({ name }) => name === SESSION_OUTPUT)
      : Boolean(fieldOf(run[index].output, SESSION_OUTPUT));
  const opener = earlier.findLast(opensSession);
  if (!step.input || !opener || !needsSession(site.packs.get(step.pack), site.config.ambient.inputs)) {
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
      run: ran && runView(ran),
    };
  });
}
