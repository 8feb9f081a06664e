import type { TextFile } from '../../base/text-file.js';
import type { Gap } from './model.js';
import type { Mark, Range } from './passage.js';

export interface Attributes {
  url?: string;
  firstNumber?: number;
  checked?: boolean;
}

export interface LabelOpening {
  /** What closes it names the same key. */
  key: string;
  kind: string;
  /** File offsets. */
  title?: Range;
}

/** Receives a doc as HTML tags and text, so that every syntax needs only one builder. */
export interface TagListener {
  open(tag: string, at: Range, attributes?: Attributes): void;
  close(tag: string, at: Range): void;
  text(value: string, at: Range): void;
  inlineCode(value: string, at: Range): void;
  code(value: string, at: Range, fence: { start: number; language: string; meta: string }): void;
  unread(at: Range): void;
  openLabel(opening: LabelOpening): void;
  closeLabel(key: string): void;
}

/** One file as it is read: the page itself, or a partial of it. */
export interface Reading {
  source: TextFile;
  listener: TagListener;
  /** Reads another file at this place. */
  include(path: string, at: Range): void;
  report(offset: number, gap: Omit<Gap, 'file' | 'line'>): void;
}

export const MARK_OF = new Map<string, Mark['kind']>([
  ['code', 'code'],
  ['tt', 'code'],
  ['strong', 'strong'],
  ['b', 'strong'],
  ['em', 'emphasis'],
  ['i', 'emphasis'],
  ['del', 'deleted'],
  ['s', 'deleted'],
  ['strike', 'deleted'],
  ['sup', 'superscript'],
  ['sub', 'subscript'],
  ['a', 'link'],
  ['img', 'image'],
]);
const BLOCK_TAGS = {
  heading: 'h1 h2 h3 h4 h5 h6 summary',
  list: 'ul ol dl',
  item: 'li dt',
  table: 'table',
  row: 'tr',
  cell: 'td th',
  fold: 'details',
  quote: 'blockquote',
  other: 'p div pre dd',
};

export type Role = keyof typeof BLOCK_TAGS;

export const ROLE_OF = new Map(
  Object.entries(BLOCK_TAGS).flatMap(([role, tags]) => tags.split(' ').map((tag) => [tag, role as Role])),
);

const TITLE = /\s(?:title|label|summary|header)\s*=\s*(["'])(.*?)\1/d;
const VALUE = /\svalue\s*=\s*(["'])(.*?)\1/d;
const KIND = /\s(?:type|style|variant)\s*=\s*["'](\w+)["']/;
const NOTE = /^(?:admonition|alert|aside|callout|hint|notice)$/i;

/** A tag in capitals that is not HTML's own. */
export function isComponent(name: string): boolean {
  return /^[A-Z]/.test(name) && !ROLE_OF.has(name.toLowerCase()) && !MARK_OF.has(name.toLowerCase());
}

/** The label that a component or a template's tag opens, from its opening tag as it is written at an offset. */
export function labelOfTag(name: string, written: string, offset: number): LabelOpening {
  const isTab = /^tab(?:-?item)?$/i.test(name);
  const [start, end] = (TITLE.exec(written) ?? (isTab ? VALUE.exec(written) : null))?.indices![2] ?? [0, 0];
  const kind = NOTE.test(name) ? (KIND.exec(written)?.[1] ?? 'note') : isTab ? 'tab' : name;
  return { key: name, kind, title: { start: offset + start, end: offset + end } };
}
