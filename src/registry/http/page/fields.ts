import type { Json, JsonObject } from '../../../base/json.js';
import type { JsonSchema } from '../../../catalog/model.js';
import { code, element } from './dom.js';

export interface Fields {
  nodes: HTMLElement[];
  /** Undefined where a field does not hold what it should: the first such field then says so, and has the focus. */
  read(): JsonObject | undefined;
  /** What is there, whether or not it is complete. */
  draft(): JsonObject;
}

interface Control {
  node: HTMLTextAreaElement | HTMLSelectElement;
  /** Undefined for an empty one. Throws what the field must be. */
  read(): Json | undefined;
}

const MOST_ROWS = 8;

const typeOf = (value: unknown): string => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);

function branchesOf({ anyOf, oneOf }: JsonSchema): JsonSchema[] | undefined {
  return [anyOf, oneOf].find(Array.isArray)?.map((branch) => Object(branch));
}

/** Empty where the schema allows any, or does not say. */
function typesOf(schema: JsonSchema): string[] {
  if (schema.type) return [schema.type].flat();
  const types = choicesOf(schema)?.map((choice) => [typeOf(choice)]) ?? branchesOf(schema)?.map(typesOf) ?? [];
  return types.some(({ length }) => length === 0) ? [] : [...new Set(types.flat())];
}

function choicesOf(schema: JsonSchema): Json[] | undefined {
  if (Array.isArray(schema.enum)) return schema.enum;
  if (schema.const !== undefined) return [schema.const];
  if (schema.type === 'boolean') return [true, false];
  if (schema.type === 'null') return [null];
  const choices = branchesOf(schema)?.map(choicesOf);
  return choices?.every((some) => some !== undefined) ? choices.flat() : undefined;
}

function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const defaultHint = ({ default: value }: JsonSchema): string =>
  value === undefined ? '' : `Default: ${JSON.stringify(value)}`;

function choiceControl(schema: JsonSchema, choices: Json[], initial: Json | undefined): Control {
  const options = choices.map((choice) => {
    const json = JSON.stringify(choice);
    const label = typeof choice === 'string' && choice !== '' && parseJson(choice) === undefined ? choice : json;
    return element('option', { value: json, selected: json === JSON.stringify(initial) }, label);
  });
  const node = element('select', {}, element('option', { value: '' }, defaultHint(schema) || 'Choose…'), ...options);
  return { node, read: () => parseJson(node.value) };
}

/** What is typed is JSON where that gives an allowed type, and otherwise text, where text is allowed. */
function typedControl(schema: JsonSchema, initial: Json | undefined): Control {
  const stated = typesOf(schema);
  const types = stated.length === 0 && typeof (schema.example ?? schema.default) === 'string' ? ['string'] : stated;
  const allows = (type: string): boolean => types.length === 0 || types.includes(type);
  const valueOf = (text: string): Json | undefined => {
    const json = types.join() === 'string' ? undefined : parseJson(text);
    if (json !== undefined && (allows(typeOf(json)) || (allows('integer') && Number.isInteger(json)))) return json;
    return allows('string') ? text : undefined;
  };
  const isPlain = typeof initial === 'string' && valueOf(initial) === initial;
  const value = isPlain ? initial : (JSON.stringify(initial, null, 2) ?? '');
  const node = element('textarea', {
    value,
    rows: Math.min(MOST_ROWS, value.split('\n').length),
    placeholder: initial === '' ? 'An empty text' : defaultHint(schema),
    spellcheck: false,
    autocapitalize: 'off',
  });
  // A text area changes line ends, and cannot tell an empty text from none, so an untouched value goes as it came.
  const untouched = node.value;
  let isEdited = false;
  node.addEventListener('input', () => {
    isEdited = true;
    node.placeholder = defaultHint(schema);
  });
  return {
    node,
    read() {
      if (!isEdited && node.value === untouched) return initial;
      if ((allows('string') ? node.value : node.value.trim()) === '') return undefined;
      const typed = valueOf(node.value);
      if (typed === undefined) throw new Error(`must be JSON of type ${types.join(' or ')}`);
      return typed;
    },
  };
}

function typeLabel(schema: JsonSchema): string {
  const items = typesOf(Object(schema.items));
  const list = items.length === 1 ? `${items[0]}[]` : 'array';
  const types = typesOf(schema).map((type) => (type === 'array' ? list : type));
  return types.join(' | ') || 'any';
}

let fieldCount = 0;

function fieldView(name: string, schema: JsonSchema, initial: Json | undefined): FieldView {
  const choices = choicesOf(schema);
  const { node, read } = choices ? choiceControl(schema, choices, initial) : typedControl(schema, initial);
  const id = `field-${(fieldCount += 1)}`;
  const required = schema.default === undefined;
  const fault = element('p', { id: `${id}-fault`, className: 'error failed', role: 'alert' });
  const help = element('p', { id: `${id}-help`, className: 'muted' }, schema.description && String(schema.description));
  const showFault = (text?: string): void => {
    fault.textContent = text ? `"${name}" ${text}.` : '';
    node.ariaInvalid = text ? 'true' : null;
  };
  Object.assign(node, { id, name, ariaRequired: String(required), oninput: () => showFault() });
  node.setAttribute('aria-describedby', `${fault.id} ${help.id}`);
  const head = element(
    'div',
    { className: 'head' },
    element('label', { htmlFor: id }, code(name)),
    element('span', { className: 'muted' }, typeLabel(schema)),
    required && element('span', { className: 'required' }, 'required'),
  );
  const wrapper = element('div', { className: 'field' }, head, help, node, fault);
  return {
    name,
    node: wrapper,
    reading() {
      try {
        const value = read();
        return value === undefined && required ? { fault: 'is required' } : { value };
      } catch (error) {
        return { fault: (error as Error).message };
      }
    },
    complain(text) {
      showFault(text);
      node.focus({ preventScroll: true });
      wrapper.scrollIntoView({ block: 'nearest' });
    },
  };
}

interface FieldView {
  name: string;
  node: HTMLElement;
  reading(): { value?: Json; fault?: string };
  complain(fault: string): void;
}

/** A field for each schema, which holds its value, or else its example or default. An empty one is left out. */
export function fieldsView(schemas: Record<string, JsonSchema>, values: JsonObject = {}): Fields {
  const fields = Object.entries(schemas).map(([name, schema]) => {
    const suggestion = schema.example === undefined ? schema.default : (schema.example as Json);
    return fieldView(name, schema, Object.hasOwn(values, name) ? values[name] : suggestion);
  });
  const draft = (): JsonObject =>
    Object.fromEntries(
      fields.map(({ name, reading }) => [name, reading().value]).filter(([, value]) => value !== undefined),
    );
  return {
    nodes: fields.map(({ node }) => node),
    draft,
    read() {
      const wrong = fields.filter(({ reading }) => reading().fault);
      for (const { reading, complain } of wrong.toReversed()) complain(reading().fault!);
      return wrong.length > 0 ? undefined : draft();
    },
  };
}
