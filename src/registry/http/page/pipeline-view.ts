import type { JsonObject } from '../../../base/json.js';
import type { PipelineDefinition, StoredPipeline } from '../../pipelines/model.js';
import { onSubmit } from './actions.js';
import { ALL_RUNS, byId, element, fill, linkTo, muted } from './dom.js';
import { fieldsView, type Fields } from './fields.js';

export function showList(pipelines: StoredPipeline[], shownLink: string): void {
  const list = byId('list');
  const link = (href: string, name: string): HTMLElement =>
    element('a', { href, ariaCurrent: href === shownLink ? 'page' : null }, name);
  const group = (title: string, builtin: boolean, ifEmpty: string): HTMLElement[] => {
    const members = pipelines.filter((pipeline) => pipeline.builtin === builtin);
    const items = members.map(({ id, name }) => element('li', {}, link(linkTo(id), name)));
    return [element('h2', {}, title), items.length > 0 ? element('ul', {}, ...items) : muted(ifEmpty)];
  };
  const hadFocus = list.contains(document.activeElement);
  fill(
    list,
    link(ALL_RUNS, 'All runs'),
    ...group('Saved', false, 'None yet. Save one with pipeline-create.'),
    ...group('Starters', true, 'None.'),
  );
  const current = list.querySelector<HTMLElement>('[aria-current]');
  if (hadFocus) current?.focus({ preventScroll: true });
  current?.scrollIntoView({ block: 'nearest' });
}

/** With no schemas to build a form from, the names that the steps mention are at least a start. */
function undeclaredFields({ steps }: PipelineDefinition, values?: JsonObject): Fields {
  const names = Array.from(JSON.stringify(steps).matchAll(/\$\{\{\s*inputs\.([\w-]+)/g), ([, name]) => [name, '']);
  const schema = { type: 'object', description: 'This pipeline declares none.', default: {} };
  const { nodes, read, draft } = fieldsView({ inputs: schema }, { inputs: values ?? Object.fromEntries(names) });
  const unwrap = ({ inputs = {} }: JsonObject): JsonObject => inputs as JsonObject;
  return {
    nodes,
    draft: () => unwrap(draft()),
    read() {
      const wrapped = read();
      return wrapped && unwrap(wrapped);
    },
  };
}

export function inputFields(pipeline: PipelineDefinition, values?: JsonObject): Fields {
  return pipeline.inputs ? fieldsView(pipeline.inputs, values) : undeclaredFields(pipeline, values);
}

/** With no `start`, the pipeline has been deleted, and its fields are only to be read. */
export function showPipeline(
  { id, name, description }: PipelineDefinition & { id: string },
  fields: Fields,
  start?: (inputs: JsonObject) => Promise<void>,
): void {
  const end = start
    ? element('button', { className: 'primary' }, 'Run')
    : muted('This pipeline has been deleted. Its runs are kept, and Rerun repeats one with the inputs that it had.');
  const form = element('form', { className: 'card' }, ...fields.nodes, end);
  for (const area of form.querySelectorAll('textarea')) area.readOnly = !start;
  for (const select of form.querySelectorAll('select')) select.disabled = !start;
  onSubmit(form, async () => {
    const inputs = fields.read();
    if (inputs) await start?.(inputs);
  });
  const text = description ? element('p', {}, description) : undefined;
  fill(byId('pipeline'), element('code', { className: 'muted' }, id), element('h2', {}, name), text, form);
}
