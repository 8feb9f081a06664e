import type { Json } from '../../../../src/base/json.js';
import type { PathKey } from '../../../../src/pipelines/grammar.js';
import { childOf, referencesIn } from '../../../../src/pipelines/resolve.js';
import type { StepView } from '../../../views/model.js';
import { parseJson } from './inputs.js';

/** The paths into a step's output that later steps read. */
export function pathsReadFrom(id: string, steps: StepView[]): PathKey[][] {
  return steps.flatMap(({ input }) => referencesIn(input).flatMap(({ step, path }) => (step === id ? [path] : [])));
}

const valueAt = (value: Json | undefined, path: PathKey[]): Json | undefined => path.reduce(childOf, value);

/** The pasted answer, then what it wraps: a JSON-RPC reply, a tool's result, or a REST envelope. */
function layersOf(answer: Json | undefined): Json[] {
  if (answer === undefined) return [];
  const text = valueAt(answer, ['content', 0, 'text']);
  const inner =
    childOf(answer, 'result') ??
    childOf(answer, 'structuredContent') ??
    childOf(answer, 'output') ??
    (typeof text === 'string' ? parseJson(text) : undefined);
  return [answer, ...layersOf(inner)];
}

/** The output within an answer that a reader pasted: the innermost layer that has all that is read from it. */
export function outputIn(pasted: string, paths: PathKey[][]): Json | undefined {
  return layersOf(parseJson(pasted)).findLast((layer) => paths.every((path) => valueAt(layer, path) !== undefined));
}
