import type { JsonObject } from '../../../base/json.js';
import type { Run, RunSummary, StoredPipeline } from '../../pipelines/model.js';
import { ignoreSecondClicks, onSubmit, report, showNotice } from './actions.js';
import { callTool, hasCode, signIn } from './api.js';
import { ALL_RUNS, byId, element, fill, linkTo } from './dom.js';
import { followHistory, type RunPage } from './history-view.js';
import { inputFields, showList, showPipeline } from './pipeline-view.js';
import { watchRun } from './run-view.js';
import { showPlan } from './step-view.js';
import { followTriggers } from './triggers-view.js';
import { Visit } from './visit.js';

let currentVisit = new Visit();

async function startRun(tool: string, input: object): Promise<void> {
  const { pipeline_id, run_id } = await callTool<RunSummary>(tool, input);
  history.pushState(null, '', linkTo(pipeline_id, run_id));
  await showAddress();
}

/** A run knows its pipeline, so a link that names another is put right. */
async function runInAddress(address: URLSearchParams, visit: Visit): Promise<Run | undefined> {
  const [run_id, pipeline] = [address.get('run'), address.get('pipeline')];
  if (!run_id) return undefined;
  try {
    const run = await visit.read<Run>('pipeline-run-status', { run_id });
    if (pipeline && pipeline !== run.pipeline_id) {
      showNotice('problem', `The link named ${pipeline}, but its run belongs to "${run.pipeline_name}", shown here.`);
    }
    history.replaceState(null, '', linkTo(run.pipeline_id, run_id));
    return run;
  } catch (error) {
    if (!hasCode(error, 'not_found')) throw error;
    report(error);
    return undefined;
  }
}

/** All that is left of a deleted pipeline is in its runs. */
async function lastRunOf(pipeline: string, visit: Visit): Promise<Run | undefined> {
  const [last] = (await visit.read<RunPage>('pipeline-run-list', { pipeline, limit: 1 })).runs;
  return last && visit.read<Run>('pipeline-run-status', { run_id: last.run_id });
}

function showRunsOfAll(visit: Visit): void {
  fill(byId('pipeline'), element('h2', {}, 'All runs'));
  followHistory(visit);
}

function showOne(visit: Visit, id: string, stored: StoredPipeline | undefined, run: Run | undefined): void {
  const definition = stored ?? run?.definition;
  if (!definition) throw new Error(`The pipeline "${id}" was not found.`);
  const fields = inputFields(definition, run?.inputs);
  const start = (inputs: JsonObject): Promise<void> => startRun('pipeline-run', { id, inputs });
  showPipeline({ ...definition, id }, fields, stored && start);
  if (stored) followTriggers(visit, id, fields.draft);
  const refreshHistory = followHistory(visit, id, run?.run_id);
  if (!run) return showPlan(definition);
  watchRun(run, visit, () => startRun('pipeline-rerun', { run_id: run.run_id }))
    .then(refreshHistory)
    .catch(report);
}

/** Reads all that the address names before it draws any of it, so that no two views are ever mixed. */
async function showAddress(): Promise<void> {
  currentVisit.end();
  const visit = (currentVisit = new Visit());
  showNotice('problem');
  const address = new URLSearchParams(location.hash.slice(1));
  const [{ pipelines }, linkedRun] = await Promise.all([
    visit.read<{ pipelines: StoredPipeline[] }>('pipeline-list', {}),
    runInAddress(address, visit),
  ]);
  const fallback = location.hash === ALL_RUNS || address.has('run') ? undefined : pipelines[0]?.id;
  const id = linkedRun?.pipeline_id ?? (address.get('pipeline') || fallback);
  const stored = pipelines.find((pipeline) => pipeline.id === id);
  const run = linkedRun ?? (id && !stored && !address.has('run') ? await lastRunOf(id, visit) : undefined);

  byId('sign-in').hidden = true;
  for (const section of document.querySelectorAll<HTMLElement>('main > section')) fill(section);
  showList(pipelines, id ? linkTo(id) : ALL_RUNS);
  scrollTo(0, 0);
  if (id) showOne(visit, id, stored, run);
  else showRunsOfAll(visit);
  if (!linkedRun) return;
  byId('run').focus({ preventScroll: true });
  byId('run').scrollIntoView({ block: 'nearest' });
}

history.scrollRestoration = 'manual';
ignoreSecondClicks();
onSubmit(byId('sign-in'), async () => {
  await signIn(byId('sign-in').querySelector('input')!.value.trim());
  await showAddress();
});
addEventListener('hashchange', () => showAddress().catch(report));
showAddress().catch(report);
