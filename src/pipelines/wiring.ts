import { didYouMean } from '../base/nearest.js';
import type { JsonSchema, Pack, Side } from '../catalog/model.js';
import { WRAPPER_FIELD } from './json-text.js';
import type { PackSet, PipelineStep } from './model.js';
import { SESSION_INPUT, SESSION_OUTPUT } from './session.js';
import { Shape } from './shape.js';
import type { StepContext } from './wiring-reference.js';
import { emptyWiring, type Wiring, type WiringProblem } from './wiring-report.js';
import { absentFields, checkValue } from './wiring-value.js';

export type { Wiring, WiringProblem };

export interface Definition {
  steps: readonly PipelineStep[];
  /** Where this is left out, a reference may name any input. */
  inputs?: Readonly<Record<string, JsonSchema>>;
  /** Text that may refer to the inputs only. */
  prompt?: string;
  /** Whether `${{ scratch }}` may stand in it. */
  hasScratch?: boolean;
}

export interface WiringOptions extends PackSet {
  /** Whether a name that the packs lack may exist at run time. */
  mayExist?: (pack: string) => boolean;
}

function about(index: number, key: 'id' | 'pack', step: PipelineStep, message: string): WiringProblem {
  return { path: ['steps', index, key], part: 'value', token: step[key], subject: step.pack, message };
}

function shapeOf(name: string, side: Side, { packs, ambient }: PackSet): Shape {
  const schema = packs.find((pack) => pack.name === name)?.[side] ?? null;
  return new Shape(schema, undefined, ambient?.[`${side}s`]);
}

const JSON_TEXT: JsonSchema = { type: ['string', 'object', 'array'], 'x-incomplete': true };

/** An output that is only a text, bare or wrapped, may hold JSON of which its schema says nothing. */
function outputShape(name: string, packs: PackSet): Shape {
  const shape = shapeOf(name, 'output', packs);
  const isText = (place?: Shape): boolean => place?.types.join() === 'string' && !place.schema.enum;
  if (isText(shape)) return new Shape(JSON_TEXT);
  if (shape.fields.length !== 1 || !isText(shape.child(WRAPPER_FIELD))) return shape;
  return new Shape({ ...JSON_TEXT, properties: { [WRAPPER_FIELD]: JSON_TEXT }, required: [WRAPPER_FIELD] });
}

/** Where a registry has both kinds, its tools manage packs and pipelines, and only its packs can be steps. */
function callable(packs: readonly Pack[]): readonly Pack[] {
  return packs.some(({ kind }) => kind === 'pack') ? packs.filter(({ kind }) => kind === 'pack') : packs;
}

function checkPack(step: PipelineStep, index: number, report: Wiring, { packs, mayExist }: WiringOptions): void {
  const names = callable(packs).map(({ name }) => name);
  const problem = (message: string): WiringProblem => about(index, 'pack', step, message);
  if (names.includes(step.pack)) report.verified += 1;
  else if (packs.some(({ name }) => name === step.pack)) {
    report.errors.push(problem(`${step.pack} is a tool, not a pack, so it cannot be a step.`));
  } else if (mayExist?.(step.pack)) report.unchecked.push(problem(`${step.pack} exists only at run time`));
  else
    report.errors.push(
      problem(`There is no ${callable(packs)[0]?.kind ?? 'pack'} "${step.pack}".${didYouMean(step.pack, names)}`),
    );
}

function checkInput(step: PipelineStep, index: number, context: StepContext, shape: Shape): void {
  const { report, earlier } = context;
  if (!step.input) {
    report.unchecked.push(about(index, 'pack', step, `the input of step "${step.id}" is built at run time`));
    return;
  }
  const provokesError = step.expectError !== undefined;
  checkValue(step.input, { side: 'input', top: ['steps', index, 'input'], field: [], shape, provokesError }, context);
  for (const name of provokesError ? [] : absentFields(step.input, shape)) {
    const isSession = name === SESSION_INPUT;
    if (isSession && earlier.some((other) => context.outputOf(other).child(SESSION_OUTPUT))) continue;
    const why = isSession ? `, and no earlier step returns a "${SESSION_OUTPUT}"` : '';
    report.errors.push(
      about(index, 'pack', step, `Step "${step.id}" lacks the required input "${name}" of ${step.pack}${why}.`),
    );
  }
}

function checkStep(step: PipelineStep, index: number, context: StepContext, options: WiringOptions): void {
  if (context.earlier.some(({ id }) => id === step.id)) {
    context.report.errors.push(about(index, 'id', step, `Duplicate step id "${step.id}": an earlier step has it too.`));
  }
  checkPack(step, index, context.report, options);
  checkInput(step, index, context, shapeOf(step.pack, 'input', options));
  for (const key of ['expect', 'expectExample'] as const) {
    const expected = step[key];
    if (expected === undefined) continue;
    checkValue(
      expected,
      { side: 'output', top: ['steps', index, key], field: [], shape: context.outputOf(step) },
      context,
    );
  }
}

/** Finds, from the schemas alone, what would go wrong if the steps ran. It uses the grammar that the runner uses. */
export function checkWiring({ steps, inputs, prompt, hasScratch = false }: Definition, options: WiringOptions): Wiring {
  const report = emptyWiring();
  const shared = {
    report,
    hasScratch,
    inputs: inputs ? new Shape({ type: 'object', properties: inputs }) : Shape.UNKNOWN,
    outputOf: ({ pack }: PipelineStep): Shape => outputShape(pack, options),
  };
  if (prompt !== undefined) {
    const context = { ...shared, subject: '', earlier: [], remaining: steps };
    checkValue(prompt, { side: 'input', top: ['prompt'], field: [], shape: Shape.UNKNOWN }, context);
  }
  for (const [index, step] of steps.entries()) {
    const context = { ...shared, subject: step.pack, earlier: steps.slice(0, index), remaining: steps.slice(index) };
    checkStep(step, index, context, options);
  }
  return report;
}
