import type { Run, RunSummary, StoredPipeline } from '../../pipelines/model.js';
import { callTool, rememberToken, Unauthorized } from './api.js';
import { byId, linkTo } from './dom.js';
import { listView, pipelineView } from './pipeline-view.js';
import { historyView, planView, RunView } from './run-view.js';

const POLL_MS = 200;

let shownPipeline: string | undefined;
/** Aborted when the address changes, so that a late answer never draws over a newer view. */
let visit = new AbortController();

/** Runs what the reader asked for, and shows why if it fails. */
async function attempt(work: () => Promise<unknown>): Promise<void> {
  byId('problem').hidden = true;
  try {
    await work();
  } catch (error) {
    if ((error as Error).name === 'AbortError') return;
    Object.assign(byId('problem'), { hidden: false, textContent: (error as Error).message });
    byId('sign-in').hidden = !(error instanceof Unauthorized);
  }
}

async function load<Output>(tool: string, input: object, signal: AbortSignal): Promise<Output> {
  const output = await callTool<Output>(tool, input);
  signal.throwIfAborted();
  return output;
}

async function startRun(tool: string, input: object): Promise<void> {
  const { pipeline_id, run_id } = await callTool<RunSummary>(tool, input);
  location.hash = linkTo(pipeline_id, run_id);
}

async function watchRun(run_id: string, signal: AbortSignal): Promise<void> {
  const view = new RunView(run_id);
  const cancel = { label: 'Cancel', onclick: () => attempt(() => callTool('pipeline-cancel', { run_id })) };
  const rerun = { label: 'Rerun', onclick: () => attempt(() => startRun('pipeline-rerun', { run_id })) };
  let run = await load<Run>('pipeline-run-status', { run_id }, signal);
  byId('run').replaceChildren(...view.nodes);
  while (!run.finished_at) {
    view.update(run, cancel);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    run = await load<Run>('pipeline-run-status', { run_id }, signal);
  }
  view.update(run, rerun);
}

async function showPipeline(id: string, signal: AbortSignal): Promise<StoredPipeline> {
  const pipeline = await load<StoredPipeline & { runs: RunSummary[] }>('pipeline-get', { id }, signal);
  byId('history').replaceChildren(...historyView(pipeline.runs));
  // Drawing the form again would lose what the reader typed.
  if (shownPipeline !== id) {
    const run = (readInputs: () => unknown): Promise<void> =>
      attempt(() => startRun('pipeline-run', { id, inputs: readInputs() }));
    byId('pipeline').replaceChildren(...pipelineView(pipeline, run));
    shownPipeline = id;
  }
  return pipeline;
}

async function showAddress(): Promise<void> {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const address = new URLSearchParams(location.hash.slice(1));
  const { pipelines } = await load<{ pipelines: StoredPipeline[] }>('pipeline-list', {}, signal);
  byId('sign-in').hidden = true;
  const id = address.get('pipeline') ?? pipelines[0]?.id ?? '';
  const hadFocus = byId('list').contains(document.activeElement);
  byId('list').replaceChildren(...listView(pipelines, id));
  if (hadFocus) byId('list').querySelector<HTMLElement>('[aria-current]')?.focus();
  const pipeline = await showPipeline(id, signal);
  const runId = address.get('run');
  if (!runId) return byId('run').replaceChildren(...planView(pipeline));
  await watchRun(runId, signal);
  await showPipeline(id, signal);
}

byId('sign-in').addEventListener('submit', (event) => {
  event.preventDefault();
  rememberToken(byId('sign-in').querySelector('input')!.value);
  void attempt(showAddress);
});
addEventListener('hashchange', () => attempt(showAddress));
void attempt(showAddress);
