import type { Catalog, JsonSchema, Pack, Pipeline, SourceLocation, Step } from '../../catalog/model.js';
import { listsAllFields } from '../../catalog/schema.js';
import { referencesIn } from '../../pipelines/resolve.js';
import { Shape } from '../../pipelines/shape.js';

/** A pack or a pipeline. Docs describe the two alike, so a pipeline is given the inputs and outputs of its steps. */
export interface Subject {
  name: string;
  kind: Pack['kind'] | 'pipeline';
  description?: string;
  input: Shape;
  output: Shape;
  source?: SourceLocation;
  fieldSources?: Pack['fieldSources'];
  forms?: Pack['forms'];
  /** Empty for a pack. */
  steps: Step[];
}

function pipelineInput(steps: readonly Step[]): JsonSchema {
  const reads = steps.flatMap(({ input }) => referencesIn(input)).filter(({ step }) => step === undefined);
  return {
    properties: Object.fromEntries(reads.flatMap(({ path: [name] }) => (name === undefined ? [] : [[name, {}]]))),
    'x-incomplete': steps.some(({ input }) => input === null) || reads.some(({ path }) => path.length === 0),
  };
}

/** A run keeps the output of every step, and docs name whichever is of use. */
function pipelineOutput(steps: readonly Step[], packs: ReadonlyMap<string, Pack>): JsonSchema {
  const outputs = steps.map(({ pack }) => packs.get(pack)?.output ?? {});
  const names = outputs.flatMap((output) => new Shape(output).fields.map(({ name }) => name));
  return {
    properties: Object.fromEntries(names.map((name) => [name, {}])),
    'x-incomplete': !outputs.every((output) => listsAllFields(output)),
  };
}

export function subjectsOf(catalog: Catalog): Subject[] {
  const packs = new Map(catalog.packs.map((pack) => [pack.name, pack]));
  const ofPack = ({ name, kind, description, input, output, source, fieldSources, forms }: Pack): Subject => ({
    name,
    kind,
    description,
    input: new Shape(input),
    output: new Shape(output),
    source: source ?? undefined,
    fieldSources,
    forms,
    steps: [],
  });
  const ofPipeline = ({ id, description, steps, source }: Pipeline): Subject => ({
    name: id,
    kind: 'pipeline',
    description,
    input: new Shape(pipelineInput(steps)),
    output: new Shape(pipelineOutput(steps, packs)),
    source,
    steps,
  });
  return [...catalog.packs.map(ofPack), ...catalog.pipelines.map(ofPipeline)];
}

/** Whether a word is one of the values of an input, as `read` is for a tool that takes an `action`. */
export function hasChoice({ input }: Subject, word: string): boolean {
  return input.fields.some(({ schema }) => Array.isArray(schema.enum) && schema.enum.includes(word));
}

export function hasField(shape: Shape, name: string): boolean {
  return shape.fields.some((field) => field.name === name);
}
