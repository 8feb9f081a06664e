import type { JsonObject } from '../../../base/json.js';
import type { JsonSchema } from '../../../catalog/model.js';
import type { Trigger } from '../../triggers/model.js';
import { button, onSubmit } from './actions.js';
import { callTool } from './api.js';
import { byId, code, element, fill, jsonBlock, linkTo, liveList, muted, timeOf, type Child } from './dom.js';
import { fieldsView } from './fields.js';
import type { Visit } from './visit.js';

type Kind = Trigger['kind'];

const NOUNS: Record<Kind, string> = { cron: 'schedule', github: 'webhook' };

const SETTINGS: Record<Kind, Record<string, JsonSchema>> = {
  cron: {
    schedule: { type: 'string', description: 'Five fields, or six with seconds first.', example: '0 3 * * *' },
    timezone: { type: 'string', default: 'UTC', example: Intl.DateTimeFormat().resolvedOptions().timeZone },
    inputs: { type: 'object', description: 'The inputs of each run.', default: {} },
  },
  github: {
    events: {
      type: 'string',
      description: 'As GitHub names them, with commas between, or * for all.',
      example: 'push',
    },
    inputs: { type: 'object', description: 'A text may read the delivery, as in "${{ event.after }}".', default: {} },
  },
};

const payloadUrl = ({ path }: Trigger): HTMLElement => code(location.origin + path);

function triggerView(trigger: Trigger, remove: () => Promise<void>): HTMLElement {
  const { trigger_id, pipeline_id, inputs, next_run_at, last_run_id, last_error } = trigger;
  const [title, rule, detail]: [string, string, Child[]] =
    trigger.kind === 'cron'
      ? [
          'Schedule',
          trigger.schedule,
          next_run_at
            ? ['Next run ', timeOf(next_run_at, trigger.timezone), ` in ${trigger.timezone}`]
            : ['No next run'],
        ]
      : ['Webhook', trigger.events.join(', '), ['Takes deliveries at ', payloadUrl(trigger)]];
  const lastRun = last_run_id && element('a', { href: linkTo(pipeline_id, last_run_id) }, 'Last run');
  const deleteButton = Object.assign(button('Delete', remove), { className: 'end' });
  return element(
    'li',
    { className: `step ${last_error ? 'failed' : ''}` },
    element('div', { className: 'head' }, element('strong', {}, title), code(rule), deleteButton),
    element('p', {}, ...detail),
    muted(code(trigger_id), ' · ', lastRun ?? 'No run yet'),
    last_error && element('p', { className: 'error' }, `It could not start a run: ${last_error}`),
    Object.keys(inputs).length > 0 && jsonBlock('Inputs', inputs),
  );
}

function secretView(trigger: Trigger, secret: string): HTMLElement {
  return element(
    'div',
    { className: 'card secret', role: 'status' },
    element('p', {}, "Add a webhook in the repository's settings on GitHub. The secret is shown only this once."),
    element('p', {}, 'Payload URL, under an address that GitHub can reach: ', payloadUrl(trigger)),
    element('p', {}, 'Secret: ', code(secret)),
  );
}

/** A new trigger's inputs start as those of `draftInputs`. */
export function followTriggers(visit: Visit, id: string, draftInputs: () => JsonObject): void {
  const list = element('ul', { className: 'steps' });
  const editor = element('div', {});
  const refresh = visit.follow(
    async () => (await visit.read<{ triggers: Trigger[] }>('pipeline-trigger-list', { pipeline: id })).triggers,
    liveList(list, (trigger: Trigger) => triggerView(trigger, () => remove(trigger))),
  );

  async function remove({ kind, trigger_id }: Trigger): Promise<void> {
    if (!confirm(`Delete this ${NOUNS[kind]}? Its runs are kept.`)) return;
    await callTool('pipeline-trigger-delete', { trigger_id });
    if (editor.dataset.secretOf === trigger_id) fill(editor);
    await refresh();
  }

  async function save(kind: Kind, { events, ...settings }: JsonObject): Promise<void> {
    const request = { id, kind, ...settings, events: (events as string | undefined)?.match(/[^\s,]+/g) ?? undefined };
    const { secret, ...trigger } = await callTool<Trigger & { secret?: string }>('pipeline-trigger-create', request);
    fill(editor, secret && secretView(trigger, secret));
    editor.dataset.secretOf = trigger.trigger_id;
    await refresh();
    editor.scrollIntoView({ block: 'nearest' });
  }

  async function edit(kind: Kind): Promise<void> {
    const fields = fieldsView(SETTINGS[kind], { inputs: draftInputs() });
    const buttons = [
      element('button', { className: 'primary' }, `Save the ${NOUNS[kind]}`),
      button('Discard', async () => fill(editor)),
    ];
    const form = element(
      'form',
      { className: 'card' },
      ...fields.nodes,
      element('div', { className: 'head' }, ...buttons),
    );
    onSubmit(form, async () => {
      const settings = fields.read();
      if (settings) await save(kind, settings);
    });
    fill(editor, form);
    delete editor.dataset.secretOf;
    form.querySelector('textarea')!.focus({ preventScroll: true });
    form.scrollIntoView({ block: 'nearest' });
  }

  const adders = (['cron', 'github'] as const).map((kind) => button(`Add a ${NOUNS[kind]}`, () => edit(kind)));
  const head = [element('h3', {}, 'Triggers'), element('span', { className: 'head end' }, ...adders)];
  fill(byId('triggers'), element('div', { className: 'head' }, ...head), editor, list);
}
