import type { JsonSchema } from '../../../catalog/model.js';
import type { StoredPipeline } from '../../pipelines/model.js';
import { element, linkTo } from './dom.js';

interface Fields {
  nodes: HTMLElement[];
  /** Throws where a field does not hold what it should. */
  read(): unknown;
}

export function listView(pipelines: StoredPipeline[], shown: string): HTMLElement[] {
  const item = ({ id, name }: StoredPipeline): HTMLElement =>
    element('li', {}, element('a', { href: linkTo(id), ariaCurrent: id === shown ? 'page' : null }, name));
  const group = (title: string, members: StoredPipeline[], ifEmpty: string): HTMLElement[] => [
    element('h2', {}, title),
    members.length > 0 ? element('ul', {}, ...members.map(item)) : element('p', { className: 'muted' }, ifEmpty),
  ];
  const [saved, starters] = [pipelines.filter(({ builtin }) => !builtin), pipelines.filter(({ builtin }) => builtin)];
  return [
    ...group('Saved', saved, 'None yet. Save one with pipeline-create.'),
    ...group('Starters', starters, 'None.'),
  ];
}

function textField(name: string, hint: string | undefined, text: string, isJson: boolean): Fields {
  const area = element('textarea', {
    name,
    value: text,
    rows: Math.min(8, text.split('\n').length),
    spellcheck: false,
  });
  const caption = [isJson && 'JSON.', hint].filter(Boolean).join(' ');
  return {
    nodes: [element('label', {}, element('code', {}, name), element('span', { className: 'muted' }, caption), area)],
    read() {
      if (!isJson) return area.value;
      try {
        return area.value.trim() === '' ? undefined : JSON.parse(area.value);
      } catch {
        throw new Error(`"${name}" is not valid JSON.`);
      }
    },
  };
}

function declaredFields(inputs: Record<string, JsonSchema>): Fields {
  const fields = Object.entries(inputs).map(([name, schema]) => {
    const initial = schema.example ?? schema.default;
    const isText = (schema.type ?? typeof (initial ?? '')) === 'string';
    const text = isText ? String(initial ?? '') : (JSON.stringify(initial, null, 2) ?? '');
    return { name, ...textField(name, schema.description, text, !isText) };
  });
  return {
    nodes: fields.flatMap(({ nodes }) => nodes),
    read: () => Object.fromEntries(fields.map(({ name, read }) => [name, read()])),
  };
}

/** With no schemas to build a form from, the names that the steps mention are at least a start. */
function undeclaredFields({ steps }: StoredPipeline): Fields {
  const names = Array.from(JSON.stringify(steps).matchAll(/\$\{\{\s*inputs\.([\w-]+)/g), ([, name]) => [name, '']);
  return textField('inputs', 'This pipeline declares none.', JSON.stringify(Object.fromEntries(names), null, 2), true);
}

export function pipelineView(pipeline: StoredPipeline, onRun: (readInputs: () => unknown) => void): HTMLElement[] {
  const { nodes, read } = pipeline.inputs ? declaredFields(pipeline.inputs) : undeclaredFields(pipeline);
  const form = element('form', { className: 'card' }, ...nodes, element('button', { className: 'primary' }, 'Run'));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    onRun(read);
  });
  return [
    element('code', { className: 'muted' }, pipeline.id),
    element('h2', {}, pipeline.name),
    element('p', {}, pipeline.description),
    form,
  ];
}
