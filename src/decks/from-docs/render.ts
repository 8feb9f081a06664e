import type { Mark, Passage, Range } from '../../claims/document/passage.js';
import { escapeHtml } from '../shell.js';
import { RAW_MARKUP } from './sentences.js';

const TAG_OF: Partial<Record<Mark['kind'], string>> = {
  code: 'code',
  superscript: 'sup',
  subscript: 'sub',
  emphasis: 'em',
  strong: 'strong',
  deleted: 'del',
};

/** No slide holds more, and this keeps the work on a huge passage small. */
const LONGEST_TEXT = 3000;

/** With the quotes, commas and brackets that the file has, where the passage has made them plain. */
function asWritten(passage: Passage, { start, end }: Range): string {
  return passage.text.slice(start, end).replace(/['"(),:|]/g, (plain, index: number) => {
    const written = passage.writtenAt(start + index, 1);
    return written > '\x7f' ? written : plain;
  });
}

export function renderCode(passage: Passage): string | undefined {
  if (passage.text.length > LONGEST_TEXT || passage.text.includes('-8<-')) return undefined;
  return `<pre><code>${escapeHtml(asWritten(passage, passage.range).replace(/ +$/gm, ''))}</code></pre>`;
}

function renderProse(passage: Passage, range: Range): string | undefined {
  const text = asWritten(passage, range);
  if (RAW_MARKUP.test(text)) return undefined;
  const isBreak = (index: number): boolean => /^(?:<|\\| {2})/.test(passage.writtenAt(range.start + index, 2));
  return text
    .replace(/[^\n]+|\n/g, (line, index: number) => (line !== '\n' ? escapeHtml(line) : isBreak(index) ? ' <br>' : ' '))
    .replace(/:pack\[([^\]]+)\]/g, '<code>$1</code>');
}

/** Whether a stretch lacks something that the page shows there. What stands between two sentences is the second's. */
function hasHole(passage: Passage, { start, end }: Range, kinds: readonly Mark['kind'][]): boolean {
  const last = end >= passage.text.length ? end : end - 1;
  return passage.marks.some((mark) => kinds.includes(mark.kind) && mark.start >= start && mark.start <= last);
}

/**
 * A stretch of a passage as HTML that can load nothing and run nothing: a link keeps its words. Undefined where the
 * page shows more than this text: a picture, an expression, a live value.
 */
export function render(
  passage: Passage,
  range = passage.range,
  holes: readonly Mark['kind'][] = ['unread', 'image'],
): string | undefined {
  if (range.end - range.start > LONGEST_TEXT || hasHole(passage, range, holes)) return undefined;
  const marks = passage.marks.filter(
    ({ kind, start, end }) => TAG_OF[kind] && start <= range.end && end >= range.start,
  );
  const backticks = marks.flatMap(({ kind, start, end }) => (kind === 'code' && end > start ? [start - 1, end] : []));
  const edges = [
    range.start,
    range.end,
    ...marks.flatMap(({ start, end }) => [start, end]),
    ...backticks.flatMap((at) => [at, at + 1]),
  ];
  const cuts = [...new Set(edges)].filter((at) => at >= range.start && at <= range.end).sort((a, b) => a - b);
  let html = '';
  for (const [index, end] of cuts.slice(1).entries()) {
    const start = cuts[index]!;
    if (backticks.includes(start)) continue;
    const tags = marks.filter((mark) => mark.start <= start && end <= mark.end).map(({ kind }) => TAG_OF[kind]!);
    const text = tags.includes('code')
      ? escapeHtml(asWritten(passage, { start, end }))
      : renderProse(passage, { start, end });
    if (text === undefined) return undefined;
    html += tags.reduceRight((inner, tag) => `<${tag}>${inner}</${tag}>`, text);
  }
  return html.replace(/\s+/g, ' ').replace(/^(?: |<br>)+|(?: |<br>)+$/g, '');
}

/** A heading's picture is a logo or an icon, which its words do not need. */
export const renderTitle = (passage: Passage): string | undefined => render(passage, passage.range, ['unread']);

/** Joins pieces of HTML; undefined where any of them cannot be shown. */
export function joinAll(pieces: readonly (string | undefined)[], separator = ''): string | undefined {
  return pieces.includes(undefined) ? undefined : pieces.join(separator);
}
