import { isRecord, type Json, type JsonObject } from '../../base/json.js';
import { parseTemplate, soleReference } from '../../pipelines/grammar.js';
import { referencesIn } from '../../pipelines/resolve.js';
import { Shape } from '../../pipelines/shape.js';
import { PackError } from '../errors.js';
import { completeInputs } from '../pipelines/inputs.js';
import type { PipelineDefinition } from '../pipelines/model.js';
import type { TriggerSettings } from './model.js';

export interface TriggerRequest {
  kind: TriggerSettings['kind'];
  schedule?: string;
  timezone?: string;
  events?: string[];
  inputs: JsonObject;
}

const invalid = (message: string): Error => new PackError('invalid_input', message);

function textsIn(value: Json): string[] {
  if (typeof value === 'string') return [value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(textsIn) : [];
}

function refuseOtherReferences({ kind, inputs }: TriggerRequest): void {
  for (const part of textsIn(inputs).flatMap(parseTemplate)) {
    if (part.kind === 'text' || (kind === 'github' && part.kind === 'reference' && part.root === 'event')) continue;
    const rule = kind === 'cron' ? 'a schedule has nothing to refer to' : 'a webhook reads only ${{ event.field }}';
    throw invalid(`The inputs hold ${part.text}, but ${rule}.`);
  }
}

/** A value that reads the event is held to its schema with each delivery. Before that, only a text is known for one. */
function refuseUnfitInputs(given: JsonObject, { inputs: declared, steps }: PipelineDefinition): void {
  const schemas = Object.entries(declared ?? {}).map(([name, schema]) => {
    const value = given[name] ?? null;
    if (referencesIn(value).length === 0) return [name, schema] as const;
    const shape = new Shape(schema);
    if (typeof value === 'string' && !soleReference(parseTemplate(value)) && !shape.allows('string')) {
      throw invalid(
        `The input "${name}" must be of type ${shape.describe()}, but a reference inside text gives a string.`,
      );
    }
    return [name, {}] as const;
  });
  const inputs = completeInputs(declared && Object.fromEntries(schemas), given);
  const read = referencesIn(steps.flatMap(({ input, expect = null }) => [input, expect]));
  const absent = read.find(({ root, path }) => root === 'inputs' && !Object.hasOwn(inputs, path[0]!));
  if (absent) throw invalid(`The input "${absent.path[0]}" is required.`);
}

/** Nobody watches a trigger fire, so all that can be known to fail is refused now. Throws `invalid_input`. */
export function settingsOf(request: TriggerRequest, pipeline: PipelineDefinition): TriggerSettings {
  const { kind, schedule, timezone = 'UTC', events, inputs } = request;
  const foreign = (kind === 'cron' ? (['events'] as const) : (['schedule', 'timezone'] as const)).find(
    (key) => request[key] !== undefined,
  );
  if (foreign) throw invalid(`A ${kind} trigger has no "${foreign}".`);
  if ((schedule ?? events) === undefined)
    throw invalid(`A ${kind} trigger needs "${kind === 'cron' ? 'schedule' : 'events'}".`);
  if (events?.includes('ping')) throw invalid('GitHub sends "ping" to test a webhook, so it starts no run.');
  refuseOtherReferences(request);
  refuseUnfitInputs(inputs, pipeline);
  return kind === 'cron' ? { kind, schedule: schedule!, timezone, inputs } : { kind, events: events!, inputs };
}
