import { setImmediate } from 'node:timers/promises';
import { messageOf } from '../../base/errors.js';
import type { JsonObject } from '../../base/json.js';
import type { Pack } from '../../catalog/model.js';
import type { PackCaller, PackFailure, StepRun } from '../../pipelines/model.js';
import { runPipeline } from '../../pipelines/run.js';
import { failureOf, PackError } from '../errors.js';
import { newId } from '../ids.js';
import { isBusy } from './database.js';
import { completeInputs } from './inputs.js';
import { isActive, type PipelineDefinition, type Run, type RunCause, type RunSummary } from './model.js';
import type { RunLocks } from './run-locks.js';
import type { RunFilter, RunStore } from './run-store.js';

/** A step that brings its server down must not bring down each one that follows. */
const MOST_RETRIES = 2;

/**
 * Whether another server takes the run over. A delivery was acknowledged and will not come again, so its run goes on
 * from any step: no pack replaces or deletes anything, so one may be called twice. A schedule does come again.
 */
const outlivesServer = ({ status, started_by }: RunSummary): boolean =>
  started_by?.kind === 'github' || (started_by?.kind === 'cron' && status === 'pending');

function toResume(step: StepRun): StepRun {
  const { id, pack, status, retries = 0 } = step;
  return status === 'pending' || status === 'succeeded' ? step : { id, pack, status: 'pending', retries: retries + 1 };
}

function interruptionOf({ steps }: Run): PackFailure {
  const step = steps.find(({ status }) => isActive(status));
  const when = step ? `${step.status === 'running' ? 'during' : 'before'} step "${step.id}"` : 'after the last step';
  return { code: 'interrupted', message: `The run was interrupted: its server stopped ${when}.` };
}

export interface RunsOptions {
  store: RunStore;
  locks: RunLocks;
  packs: readonly Pack[];
  caller: PackCaller;
  notify(message: string): void;
}

/** Starts runs in the background, and answers for those of every server that shares the data folder. */
export class Runs {
  readonly #ownRuns = new Map<string, AbortController>();
  #isClosed = false;

  constructor(private readonly options: RunsOptions) {}

  /** Returns once the run is on disk, before its first step. */
  start(pipeline_id: string, pipeline: PipelineDefinition, given: JsonObject, started_by: RunCause): RunSummary {
    const { name, description, inputs, steps } = pipeline;
    const run: Run = {
      run_id: `run_${newId()}`,
      pipeline_id,
      pipeline_name: name,
      started_by,
      status: 'pending',
      created_at: new Date().toISOString(),
      definition: { name, description, inputs, steps },
      inputs: completeInputs(inputs, given),
      steps: steps.map(({ id, pack }) => ({ id, pack, status: 'pending' })),
    };
    // The lock comes first, or another server could see the run without it and call it interrupted.
    const release = this.options.locks.hold(run.run_id);
    try {
      this.options.store.insert(run);
    } catch (error) {
      release();
      this.options.locks.discard(run.run_id);
      throw error;
    }
    this.#launch(run, release);
    return run;
  }

  /** Takes over the runs of triggers whose server has stopped. */
  adoptOrphans(): void {
    const { store, locks } = this.options;
    for (const { run_id } of store.active().filter(outlivesServer)) {
      if (this.#ownRuns.has(run_id)) continue;
      try {
        this.#adopt(run_id, locks.hold(run_id));
      } catch (error) {
        if (!isBusy(error)) throw error;
      }
    }
  }

  summary(runId: string): RunSummary {
    const run = this.options.store.summary(runId);
    if (!run) throw new PackError('not_found', `The run ${JSON.stringify(runId)} was not found.`);
    return this.#failIfOrphaned(run);
  }

  get(runId: string): Run {
    return this.options.store.get(this.summary(runId).run_id);
  }

  /** Newest first. */
  list(filter: RunFilter): RunSummary[] {
    if (filter.before !== undefined && !this.options.store.summary(filter.before)) {
      throw new PackError('invalid_input', `${JSON.stringify(filter.before)} is no cursor that this list gave.`);
    }
    return this.options.store.list(filter).map((run) => this.#failIfOrphaned(run));
  }

  /** Another server's run stops when that server next saves a step. */
  cancel(runId: string): Run {
    if (isActive(this.summary(runId).status)) this.options.store.end(runId, 'cancelled');
    this.#ownRuns.get(runId)?.abort();
    return this.get(runId);
  }

  /** Stops this server's runs. One that outlives it stays on disk as a kill would leave it. */
  close(): void {
    this.#isClosed = true;
    for (const [runId, controller] of this.#ownRuns) {
      controller.abort();
      if (!outlivesServer(this.summary(runId))) this.#interrupt(runId);
    }
  }

  #adopt(runId: string, release: () => void): void {
    const { store, locks } = this.options;
    try {
      // Its server may have got further since the list was read.
      const run = store.get(runId);
      const steps = run.steps.map(toResume);
      const isHopeless = steps.some(({ retries = 0 }) => retries > MOST_RETRIES);
      if (isActive(run.status) && outlivesServer(run) && !isHopeless) return this.#launch({ ...run, steps }, release);
      this.#interrupt(runId);
    } catch (error) {
      release();
      throw error;
    }
    release();
    locks.discard(runId);
  }

  #interrupt(runId: string): void {
    const { store } = this.options;
    store.end(runId, 'failed', interruptionOf(store.get(runId)));
  }

  #failIfOrphaned(run: RunSummary): RunSummary {
    const { store, locks } = this.options;
    if (!isActive(run.status) || outlivesServer(run) || this.#ownRuns.has(run.run_id) || locks.isHeld(run.run_id))
      return run;
    this.#interrupt(run.run_id);
    locks.discard(run.run_id);
    return store.summary(run.run_id)!;
  }

  #launch(run: Run, release: () => void): void {
    const { locks, notify } = this.options;
    this.#execute(run)
      .finally(release)
      .then(() => {
        if (!this.#isClosed || !outlivesServer(run)) locks.discard(run.run_id);
      })
      .catch((error) => notify(`packdocs: ${run.run_id} was not saved: ${messageOf(error)}`));
  }

  async #execute({ run_id, definition, inputs, steps: records }: Run): Promise<void> {
    const { store, packs, caller } = this.options;
    const controller = new AbortController();
    this.#ownRuns.set(run_id, controller);
    try {
      await setImmediate();
      const { status, failure } = await runPipeline({
        steps: definition.steps,
        records,
        inputs,
        packs,
        // Steps that never wait would otherwise keep the server from answering a status or a cancel.
        caller: { call: (pack, input, signal) => setImmediate().then(() => caller.call(pack, input, signal)) },
        signal: controller.signal,
        onProgress: (steps, position) => {
          if (this.#isClosed || !store.saveStep(run_id, position, steps[position]!)) controller.abort();
        },
      });
      if (!this.#isClosed) store.end(run_id, status, failure?.error);
    } catch (error) {
      store.end(run_id, 'failed', failureOf(error));
    } finally {
      this.#ownRuns.delete(run_id);
    }
  }
}
