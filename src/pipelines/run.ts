import { messageOf } from '../base/errors.js';
import type { Json, JsonObject } from '../base/json.js';
import { formatBytes, LIMITS } from '../base/limits.js';
import { describeMismatch, findMismatch } from './expect.js';
import type { PathKey } from './grammar.js';
import type { PackCaller, PackFailure, PackResult, PackSet, PipelineRun, PipelineStep, StepRun } from './model.js';
import { fieldOf, referencesIn, resolveInput, resolveValue, UnresolvedReference, type Scope } from './resolve.js';
import { needsSession, SESSION_INPUT, SESSION_OUTPUT } from './session.js';

export interface RunOptions extends PackSet {
  steps: readonly PipelineStep[];
  inputs: JsonObject;
  caller: PackCaller;
  /** What `${{ scratch }}` gives. */
  scratch?: string;
  /** The inputs are a recipe's examples, so `expectExample` applies. */
  isExample?: boolean;
  /** Says what is wrong with an output, if anything is. It is asked before `expect`. */
  auditOutput?: (pack: string, output: Json) => string | undefined;
  signal?: AbortSignal;
  /** The state to go on from, with a record for each step. One that has succeeded is not called again. */
  records?: readonly StepRun[];
  /** Called as each step starts and ends, with a copy of every step's state. */
  onProgress?: (steps: StepRun[], index: number) => void;
}

/** Ends a step. `at` is the part of the step's definition that did not hold. */
class StepFailure extends Error {
  constructor(
    readonly error: PackFailure,
    readonly at: PathKey[] = ['pack'],
    readonly token = '',
  ) {
    super(error.message);
  }
}

function asStepFailure(error: unknown): StepFailure {
  if (error instanceof StepFailure) return error;
  if (error instanceof UnresolvedReference) {
    return new StepFailure({ code: 'unresolved_reference', message: error.message }, error.at, error.text);
  }
  return new StepFailure({ code: 'call_failed', message: messageOf(error) });
}

/** A cancelled run ends at once, even where the pack ignores the signal. */
function call({ caller, signal }: RunOptions, pack: string, input: JsonObject): Promise<PackResult> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    caller
      .call(pack, input, signal)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** A short definition can name one large output thousands of times, so the sum is taken before anything is built. */
function holdToSizeLimit(step: PipelineStep, scope: Scope, { isExample }: RunOptions): void {
  const { input, expect = null, expectExample = null } = step;
  let size = 0;
  for (const { text, at } of referencesIn({ input, expect, ...(isExample && { expectExample }) })) {
    size += JSON.stringify(resolveValue(text, scope, at)).length;
    if (size <= LIMITS.referencedBytes) continue;
    const message = `The references of this step add up to more than the limit of ${formatBytes(LIMITS.referencedBytes)}.`;
    throw new StepFailure({ code: 'too_large', message }, at, text);
  }
}

function inputOf(step: PipelineStep, scope: Scope, earlier: StepRun[], { packs, ambient }: PackSet): JsonObject {
  if (!step.input) throw new Error('The input of this step is built at run time, so it is not known.');
  const input = resolveInput(step.input, scope, ['input']);
  const session = earlier.map(({ output }) => fieldOf(output, SESSION_OUTPUT)).findLast(Boolean);
  const pack = packs.find(({ name }) => name === step.pack);
  return session && needsSession(pack, ambient?.inputs) ? { [SESSION_INPUT]: session, ...input } : input;
}

function holdToExpectedError(code: string, result: PackResult): void {
  if (!result.ok && [result.error.code, result.error.alias].includes(code)) return;
  const outcome = result.ok ? 'succeeded.' : `failed with "${result.error.code}": ${result.error.message}`;
  const message = `Expected the error "${code}", but the call ${outcome}`;
  const sent = result.ok ? undefined : result.error.sent;
  throw new StepFailure({ code: 'expectation_failed', message, ...(sent !== undefined && { sent }) }, ['expectError']);
}

function holdToExpectations(step: PipelineStep, result: PackResult, scope: Scope, options: RunOptions): void {
  if (step.expectError !== undefined) return holdToExpectedError(step.expectError, result);
  if (!result.ok) throw new StepFailure(result.error);
  const fault = options.auditOutput?.(step.pack, result.output);
  if (fault) throw new StepFailure({ code: 'invalid_output', message: fault });
  for (const key of options.isExample ? (['expect', 'expectExample'] as const) : (['expect'] as const)) {
    const written = step[key];
    const mismatch =
      written !== undefined && findMismatch(resolveValue(written, scope, [key]), result.output, [], written);
    if (!mismatch) continue;
    const at = [key, ...mismatch.path, ...(mismatch.matcher ? [mismatch.matcher] : [])];
    throw new StepFailure({ code: 'expectation_failed', message: describeMismatch(mismatch) }, at);
  }
}

/** Fills in the step's record as it goes, so that a failed step keeps the input and output that it got to. */
async function runStep(index: number, records: StepRun[], options: RunOptions): Promise<StepFailure | undefined> {
  const [step, record, earlier] = [options.steps[index]!, records[index]!, records.slice(0, index)];
  const outputs = earlier.flatMap(({ id, output }) => (output === undefined ? [] : [[id, output] as const]));
  const scope = { inputs: options.inputs, outputs: Object.fromEntries(outputs), scratch: options.scratch };
  try {
    holdToSizeLimit(step, scope, options);
    record.input = inputOf(step, scope, earlier, options);
    const result = await call(options, step.pack, record.input);
    if (result.ok) record.output = result.output;
    else record.error = result.error;
    holdToExpectations(step, result, scope, options);
    record.status = 'succeeded';
    return undefined;
  } catch (error) {
    record.status = options.signal?.aborted ? 'cancelled' : 'failed';
    if (record.status === 'cancelled') return undefined;
    const failure = asStepFailure(error);
    record.error = failure.error;
    return failure;
  }
}

/** Runs the steps in order, up to the first failure. Whatever a step does wrong is in the result, not thrown. */
export async function runPipeline(options: RunOptions): Promise<PipelineRun> {
  const steps = options.steps.map(({ id, pack }, index): StepRun => ({
    id,
    pack,
    status: 'pending',
    ...options.records?.[index],
  }));
  const snapshot = (): StepRun[] => steps.map((step) => ({ ...step }));
  const end = (status: PipelineRun['status']): PipelineRun => ({
    status,
    steps: steps.map((step) => (step.status === 'pending' ? { ...step, status: 'skipped' } : step)),
  });
  for (const [index, step] of steps.entries()) {
    if (step.status === 'succeeded') continue;
    if (options.signal?.aborted) return end('cancelled');
    Object.assign(step, { status: 'running', started_at: new Date().toISOString() });
    options.onProgress?.(snapshot(), index);
    const failure = await runStep(index, steps, options);
    step.finished_at = new Date().toISOString();
    options.onProgress?.(snapshot(), index);
    if (step.status === 'cancelled') return end('cancelled');
    if (failure) {
      const { error, at, token } = failure;
      return {
        ...end('failed'),
        failure: { step, error, place: { path: ['steps', index, ...at], part: 'value', token } },
      };
    }
  }
  return end('succeeded');
}
