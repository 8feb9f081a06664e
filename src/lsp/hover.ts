import { own } from '../base/json.js';
import type { SourceLocation } from '../catalog/model.js';
import { hasField, type Subject } from '../claims/names/subjects.js';
import { fieldTable } from '../generate/field-table.js';
import { writeMarkdown } from '../generate/markdown.js';
import { code, paragraph, proseBlocks } from '../generate/nodes.js';
import type { Cursor } from './cursor.js';

interface Target {
  subject: Subject;
  source?: SourceLocation;
}

/** The tool that the cursor is on, or the one whose field it is on. */
export function targetsAt(cursor: Cursor): Target[] {
  const { word = '' } = cursor;
  const named = cursor.subjectsNamed(word);
  if (named.length > 0) return named.map((subject) => ({ subject, source: subject.source }));
  const subject = cursor.subjectInView;
  const side = (['input', 'output'] as const).find((it) => subject && hasField(subject[it], word));
  return subject && side ? [{ subject, source: own(subject.fieldSources?.[side], word) ?? subject.source }] : [];
}

/** A tool with its inputs, as Markdown in which the registry's text stays text. */
export function describe({ name, description, input }: Subject): string {
  const about = proseBlocks(description ?? '');
  return writeMarkdown([paragraph(code(name)), ...about, fieldTable({ input: input.schema, output: null }, 'input')]);
}
