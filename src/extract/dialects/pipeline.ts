// An object with an id and steps that each name a pack, however many helpers it takes to build it.
import { isRecord, type JsonObject } from '../../base/json.js';
import type { Pipeline, Step } from '../../catalog/model.js';
import { decodeJson } from '../evaluate/library/functions.js';
import { isCertain, itemsOf, proseOf, resolve, textOf } from '../evaluate/options.js';
import type { Scope } from '../evaluate/scope.js';
import { isNothing, type Struct, type Value } from '../evaluate/values.js';
import { contains } from '../languages/syntax.js';
import { Reading } from '../schemas/reading.js';
import type { Dialect } from './dialect.js';
import { partOf, partsOf } from './fields.js';

function inputOf(step: Struct, scope: Scope): JsonObject | null {
  const written = partOf(step, 'input', scope);
  if (!written || isNothing(resolve(written)) || textOf(written) === '') return {};
  const input = new Reading('input', 4).json(decodeJson(written));
  return isRecord(input) ? input : null;
}

function stepOf(value: Value, position: number, scope: Scope): Step | undefined {
  const step = resolve(value);
  if (step.kind !== 'struct' || !isCertain([value])) return undefined;
  const pack = textOf(partOf(step, 'pack', scope));
  const id = textOf(partOf(step, 'id', scope)) ?? `step${position + 1}`;
  return pack === undefined ? undefined : { id, pack, input: inputOf(step, scope) };
}

/** The pipeline, or why it cannot be read, or nothing if the object is none or is filled in at run time. */
export function readPipeline(object: Struct, scope: Scope): Pipeline | string | undefined {
  const written = partOf(object, 'steps', scope);
  const steps = (written ? itemsOf(written) : []).map((step, position) => stepOf(step, position, scope));
  if (!steps.some(Boolean)) return undefined;
  const id = textOf(partOf(object, 'id', scope));
  if (!id) return 'the id of the pipeline is built at run time';
  if (!steps.every((step) => step !== undefined)) return `the steps of ${id} are built at run time`;
  const [name, description] = [textOf(partOf(object, 'name', scope)), proseOf(partOf(object, 'description', scope))];
  return { id, ...(name && { name }), ...(description && { description }), steps };
}

export const pipeline: Dialect = {
  languages: ['go', 'python', 'typescript'],
  cue: /\bPipeline[{(]|\bsteps['"]?\s*[:=]\s*\[[^\]]{0,400}\bpack['"]?\s*[:=]/,

  created(object, scope, sightings) {
    const has = partsOf(object);
    if (!object.at || !has('id') || !has('steps')) return;
    // A helper makes the object, so the pipeline is where its id is written.
    const id = resolve(partOf(object, 'id', scope));
    const at = id.kind === 'constant' && id.at && !contains(object.at, id.at) ? id.at : object.at;
    sightings.pipelines.push({ object, scope, at, site: object.at });
  },
};
