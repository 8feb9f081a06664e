import type { StepRun } from '../../../pipelines/model.js';
import type { Run, RunSummary, StoredPipeline } from '../../pipelines/model.js';
import { badge, element, linkTo } from './dom.js';

const LONGEST_SHOWN = 20_000;

function jsonBlock(title: string, value: unknown, open: boolean): HTMLElement | undefined {
  if (value === undefined) return undefined;
  const json = JSON.stringify(value, null, 2);
  const text = json.length > LONGEST_SHOWN ? `${json.slice(0, LONGEST_SHOWN)}\n… (the API gives all of it)` : json;
  return element('details', { open }, element('summary', {}, title), element('pre', { tabIndex: 0 }, text));
}

/** An audit succeeds whatever it finds, so its verdict must not be left deep in the output. */
function summaryLine(output: unknown): HTMLElement | undefined {
  const summary = (output as { summary?: unknown } | undefined)?.summary;
  return typeof summary === 'string' ? element('p', {}, summary) : undefined;
}

function stepHead(id: string, pack: string, ...rest: (HTMLElement | undefined)[]): HTMLElement {
  return element('div', { className: 'head' }, element('strong', {}, id), element('code', {}, pack), ...rest);
}

function stepView({ id, pack, status, input, output, error, started_at, finished_at }: StepRun): HTMLElement {
  const took = started_at && finished_at ? `${Date.parse(finished_at) - Date.parse(started_at)} ms` : '';
  const expected = status === 'succeeded' ? 'Failed as expected with ' : '';
  return element(
    'li',
    { className: `step ${status}` },
    stepHead(id, pack, element('span', { className: 'muted end' }, took), badge(status)),
    error && element('p', { className: 'error' }, expected, element('code', {}, error.code), ': ', error.message),
    summaryLine(output),
    jsonBlock('Input', input, false),
    jsonBlock('Output', output, true),
  );
}

/** The steps of a pipeline before it runs. */
export function planView({ steps }: StoredPipeline): HTMLElement[] {
  const items = steps.map(({ id, pack, input }) =>
    element('li', { className: 'step' }, stepHead(id, pack), jsonBlock('Input', input, false)),
  );
  return [element('h3', {}, 'Steps'), element('ol', { className: 'steps' }, ...items)];
}

/** Redraws only the steps that changed, so that what a reader opened or selected stays as it is. */
export class RunView {
  readonly #status = element('span', { role: 'status' });
  readonly #action = element('button', { className: 'end', type: 'button' });
  readonly #steps = element('ol', { className: 'steps' });
  readonly #drawn: string[] = [];
  readonly nodes: HTMLElement[];

  constructor(runId: string) {
    const id = element('code', { className: 'muted' }, runId);
    this.nodes = [
      element('div', { className: 'head' }, element('h3', {}, 'Run'), this.#status, id, this.#action),
      this.#steps,
    ];
  }

  update({ status, steps }: Run, action: { label: string; onclick(): void }): void {
    if (this.#status.textContent !== status) this.#status.replaceChildren(badge(status));
    Object.assign(this.#action, { textContent: action.label, onclick: action.onclick });
    for (const [index, step] of steps.entries()) {
      if (this.#drawn[index] === step.status) continue;
      this.#drawn[index] = step.status;
      const old = this.#steps.children[index];
      if (old) old.replaceWith(stepView(step));
      else this.#steps.append(stepView(step));
    }
  }
}

export function historyView(runs: RunSummary[]): HTMLElement[] {
  const items = runs.map(({ pipeline_id, run_id, status, created_at }) =>
    element(
      'li',
      { className: 'head' },
      element('a', { href: linkTo(pipeline_id, run_id) }, element('code', {}, run_id)),
      element('span', { className: 'muted end' }, new Date(created_at).toLocaleString()),
      badge(status),
    ),
  );
  return items.length === 0 ? [] : [element('h3', {}, 'Recent runs'), element('ul', {}, ...items)];
}
