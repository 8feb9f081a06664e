import type { Run } from '../../pipelines/model.js';
import { button, sleep } from './actions.js';
import { callTool } from './api.js';
import { byId, code, element, fill, liveList, muted, timeOf } from './dom.js';
import { causeInFull, runBadge } from './run-summary.js';
import { stepView } from './step-view.js';
import type { Visit } from './visit.js';

const POLL_MS = 200;

/** The step that failed may be far down, and an interruption between steps belongs to none. */
function reasonOf({ error, steps }: Run): string {
  const step = steps.find(({ status }) => status === 'failed');
  if (!error) return '';
  return step && error.code !== 'interrupted' ? `Step "${step.id}" failed: ${error.message}` : error.message;
}

/** Draws the run at once, and follows it until it has ended. */
export async function watchRun(first: Run, visit: Visit, rerun: () => Promise<void>): Promise<void> {
  const { run_id } = first;
  const section = byId('run');
  const status = element('span', { role: 'status' });
  const reason = element('p', { className: 'reason failed', role: 'alert' });
  const steps = element('ol', { className: 'steps' });
  const showSteps = liveList(steps, stepView);
  // Each keeps its own place, so that a click on Cancel just as the run ends cannot repeat it.
  const cancelButton = button('Cancel', () => callTool('pipeline-cancel', { run_id }));
  const rerunButton = button('Rerun', rerun);
  const buttons = element('span', { className: 'head end' }, cancelButton, rerunButton);
  fill(
    section,
    element('div', { className: 'head' }, element('h3', {}, 'Run'), status, buttons),
    muted(code(run_id), ` of ${first.pipeline_name} · `, timeOf(first.created_at)),
    element('p', { className: 'muted cause' }, 'Started ', ...causeInFull(first)),
    reason,
    steps,
  );

  for (let run = first; ; run = await visit.read<Run>('pipeline-run-status', { run_id })) {
    const hasEnded = run.finished_at !== undefined;
    const badge = runBadge(run);
    if (status.textContent !== badge.textContent) fill(status, badge);
    if (hasEnded && document.activeElement === cancelButton) section.focus({ preventScroll: true });
    cancelButton.classList.toggle('absent', hasEnded);
    rerunButton.classList.toggle('absent', !hasEnded);
    reason.textContent = reasonOf(run);
    showSteps(run.steps.map((step) => ({ ...step, isFlagged: run.flagged_steps?.includes(step.id) ?? false })));
    if (hasEnded) return;
    await sleep(POLL_MS);
  }
}
