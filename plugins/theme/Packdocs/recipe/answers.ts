import type { Json } from '../../../../src/base/json.js';
import type { PathKey } from '../../../../src/pipelines/grammar.js';
import { childOf, referencesIn } from '../../../../src/pipelines/resolve.js';
import type { RecipeView, StepView } from '../../../views/model.js';
import { parseJson } from './inputs.js';

/** The paths into a step's output that later steps read. */
export function pathsReadFrom(id: string, steps: StepView[]): PathKey[][] {
  return steps.flatMap(({ input }) => referencesIn(input).flatMap(({ step, path }) => (step === id ? [path] : [])));
}

const valueAt = (value: Json | undefined, path: PathKey[]): Json | undefined => path.reduce(childOf, value);

/** A reader may paste a JSON-RPC reply, a tool's result, or the output alone. */
function unwrap(answer: Json | undefined): Json | undefined {
  const result = childOf(answer, 'jsonrpc') ? childOf(answer, 'result') : answer;
  const text = valueAt(result, ['content', 0, 'text']);
  return childOf(result, 'structuredContent') ?? (typeof text === 'string' ? (parseJson(text) ?? text) : result);
}

/** The output in the answer that a reader pasted for a step, provided that it has all that later steps read. */
export function outputIn(pasted: string, id: string, { steps, envelope }: RecipeView): Json | undefined {
  const result = unwrap(parseJson(pasted));
  const output = valueAt(result, envelope) ?? result;
  return pathsReadFrom(id, steps).every((path) => valueAt(output, path) !== undefined) ? output : undefined;
}
