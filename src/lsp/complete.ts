import { CompletionItemKind, type CompletionItem } from 'vscode-languageserver';
import { parseDocument } from 'yaml';
import { splitFrontMatter } from '../base/front-matter.js';
import { isRecord } from '../base/json.js';
import type { JsonSchema } from '../catalog/model.js';
import type { Subject } from '../claims/names/subjects.js';
import { textOrEmpty } from '../generate/text.js';
import { Shape } from '../pipelines/shape.js';
import type { Cursor } from './cursor.js';

/** What may stand at the cursor, in place of the characters that are `typed` before it. */
export interface Offer {
  typed: string;
  items: CompletionItem[];
}

const OPEN_REFERENCE = /\$\{\{\s*([^\s}]*)$/;
const YAML_KEY = /^([\s-]*)([\w$@.-]+):/;

const plain = (labels: string[]): CompletionItem[] =>
  labels.map((label) => ({ label, kind: CompletionItemKind.Variable }));

function nameItems({ subjects }: Cursor, fits: (subject: Subject) => boolean = () => true): CompletionItem[] {
  return subjects
    .filter(fits)
    .map(({ name, description }) => ({ label: name, kind: CompletionItemKind.Function, documentation: description }));
}

function fieldItems(shape: Shape | undefined): CompletionItem[] {
  return (shape?.fields ?? []).map(({ name, schema }) => ({
    label: name,
    kind: CompletionItemKind.Field,
    detail: shape!.child(name)!.describe() + (shape!.requiredNames.includes(name) ? ', required' : ''),
    documentation: textOrEmpty(schema?.description),
  }));
}

function descend(from: Shape | undefined, keys: readonly string[]): Shape | undefined {
  return keys.reduce((shape, key) => shape?.child(/^\d+$/.test(key) ? Number(key) : key), from);
}

/** The lines of a recipe's YAML, as data. The one that is being typed is left out. */
function dataOf({ source, line }: Cursor, start: number, end: number): Record<string, unknown> {
  const [from, to] = [source.lineStart(line), source.lineStart(line + 1)];
  const text = source.text.slice(start, Math.min(from, end)) + source.text.slice(to, Math.max(to, end));
  try {
    const data: unknown = parseDocument(text).toJS();
    return isRecord(data) ? data : {};
  } catch {
    // Other faults leave a part of the data, but a bad alias throws.
    return {};
  }
}

/** Only the steps above the cursor have an output yet, but for a reference outside the steps. */
function completeReference(cursor: Cursor, written: string, start: number, end: number): CompletionItem[] {
  const { inputs, setup, steps } = dataOf(cursor, start, end);
  const all = [setup, steps].flat().filter(isRecord);
  const above = dataOf(cursor, start, Math.min(end, cursor.offset));
  const isInStep = ['setup', 'steps'].includes(keysAbove(cursor)[0]!) && cursor.offset < end;
  const earlier = isInStep ? [above.setup, above.steps].flat().filter(isRecord).slice(0, -1) : all;

  const [root, id, output, ...path] = written.split(/[.[\]]+/).slice(0, -1);
  if (root === undefined) return plain(['inputs', 'steps', 'scratch']);
  if (root === 'inputs') {
    const shape = new Shape({
      type: 'object',
      properties: (isRecord(inputs) ? inputs : {}) as Record<string, JsonSchema>,
    });
    return fieldItems(descend(shape, [id ?? [], output ?? [], path].flat()));
  }
  if (root !== 'steps') return [];
  if (id === undefined) return plain(earlier.flatMap((step) => (typeof step.id === 'string' ? step.id : [])));
  if (output === undefined) return plain(['output']);
  const [subject] = cursor.subjectsNamed(String(earlier.find((step) => step.id === id)?.pack));
  return fieldItems(descend(subject?.output, path));
}

/** The keys of the YAML maps that hold the cursor's line, outermost first. A list adds the index 0. */
function keysAbove({ source, line, before }: Cursor): string[] {
  const keys: string[] = [];
  let lead = /^[\s-]*/.exec(before)![0];
  for (let above = line - 1; above >= 1 && lead !== ''; above -= 1) {
    const [, indent, key] = YAML_KEY.exec(source.lineText(above)) ?? [];
    if (indent === undefined) continue;
    if (indent.length === lead.length && indent.includes('-')) lead = indent;
    if (indent.length >= lead.length) continue;
    keys.unshift(key!, ...(lead.includes('-') ? ['0'] : []));
    lead = indent;
  }
  return keys;
}

/** The pack of the step that the cursor is in. Its key may come before the cursor or after it. */
function packOfStep(cursor: Cursor, start: number, end: number): Subject | undefined {
  const [list] = keysAbove(cursor);
  const stepsUpTo = (offset: number): Record<string, unknown>[] =>
    [dataOf(cursor, start, offset)[list!]].flat().filter(isRecord);
  return cursor.subjectsNamed(String(stepsUpTo(end)[stepsUpTo(cursor.offset).length - 1]?.pack))[0];
}

function completeYaml(cursor: Cursor, start: number, end: number): CompletionItem[] {
  const key = /^[\s-]*(pack|pipeline): *["']?[\w.-]*$/.exec(cursor.before)?.[1];
  if (key) return nameItems(cursor, ({ kind }) => (kind === 'pipeline') === (key === 'pipeline'));
  const [list, , part, ...path] = keysAbove(cursor);
  const side = part === 'input' ? 'input' : part === 'expect' ? 'output' : undefined;
  if (!side || !['setup', 'steps'].includes(list!) || cursor.before.includes(':')) return [];
  return fieldItems(descend(packOfStep(cursor, start, end)?.[side], path));
}

/** In prose, names are offered in code only, so that they do not crowd every word. */
function completeProse(cursor: Cursor): CompletionItem[] {
  const { before, source, offset } = cursor;
  const isInFence = (source.text.slice(0, offset).match(/^\s*(?:```|~~~)/gm)?.length ?? 0) % 2 === 1;
  const isInCode = (before.match(/`+/g)?.length ?? 0) % 2 === 1;
  if (!isInFence && !isInCode && !/^#+ |\w[._]\w*$/.test(before)) return [];
  const subject = cursor.subjectInView;
  const fields = new Map(
    [...fieldItems(subject?.output), ...fieldItems(subject?.input)].map((item) => [item.label, item]),
  );
  return [...fields.values(), ...nameItems(cursor)];
}

export function complete(cursor: Cursor): Offer {
  const { start = 0, end = 0 } = (cursor.isInRecipe && splitFrontMatter(cursor.source)) || {};
  const reference = end > 0 ? OPEN_REFERENCE.exec(cursor.before)?.[1] : undefined;
  if (reference !== undefined)
    return { typed: /[^.[\]]*$/.exec(reference)![0], items: completeReference(cursor, reference, start, end) };
  const typed = /(?:\w[\w.-]*)?$/.exec(cursor.before)![0];
  return { typed, items: cursor.offset <= end ? completeYaml(cursor, start, end) : completeProse(cursor) };
}
