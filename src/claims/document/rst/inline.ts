import { lastAtOrBefore, type Range } from '../passage.js';
import type { TagListener } from '../tags.js';
import { trimmed, type Line } from './lines.js';

const MARKUP = new RegExp(
  String.raw`\\[^]|(?<![\w\x60*])(?:${[
    String.raw`\x60\x60(?<code>[^\s][^]{0,500}?)\x60\x60(?!\x60)`,
    String.raw`\*\*(?<strong>[^\s*][^*]{0,500})\*\*`,
    String.raw`\*(?<em>[^\s*][^*]{0,500})\*`,
    String.raw`(?::(?<role>[\w:+.-]{1,40}):)?\x60(?<words>[^\x60]{1,500})\x60(?<link>__?)?`,
    String.raw`(?<substitution>\|[^\s|][^|]{0,80}\|_{0,2})`,
  ].join('|')})(?!\w)`,
  'dg',
);
const TARGET = /\s*<([^<>]+)>$/;

/** Roles whose text is a name in code. The others, such as `:ref:` and `:term:`, show words. */
const CODE_ROLE =
  /^(?:\w+:)?(?:code|literal|samp|file|command|program|option|envvar|func|meth|class|attr|data|obj|mod|exc|const)$/;
const TAG_OF_ROLE: Partial<Record<string, string>> = { sup: 'sup', superscript: 'sup', sub: 'sub', subscript: 'sub' };

/** Sends the text of a paragraph, a heading or a term, whose lines need not be neighbours in the file. */
export function emitInline(written: readonly Line[], listener: TagListener): void {
  let text = '';
  const lines = written.map(trimmed).map((line, index) => {
    const start = text.length + Math.min(index, 1);
    text += (index > 0 ? '\n' : '') + line.text;
    return { ...line, start };
  });
  const offsetAt = (index: number): number => {
    const { offset, start } = lines[lastAtOrBefore(lines, index)]!;
    return offset + index - start;
  };
  const place = (start: number, end: number): Range => ({ start: offsetAt(start), end: offsetAt(end) });
  const emitText = (start: number, end: number): void => {
    for (const { 0: piece, index } of text.slice(start, end).matchAll(/[^\n]+|\n/g)) {
      listener.text(piece, place(start + index, start + index + piece.length));
    }
  };

  let done = 0;
  for (const { 0: markup, index, groups, indices } of text.matchAll(MARKUP)) {
    emitText(done, index);
    done = index + markup.length;
    const at = place(index, done);
    const emitIn = (tag: string, start: number, end: number, url?: string): void => {
      listener.open(tag, at, { url });
      emitText(start, end);
      listener.close(tag, at);
    };
    const { role, words, link, substitution } = groups!;
    const tag = ['code', 'strong', 'em'].find((name) => groups![name] !== undefined);
    if (tag) emitIn(tag, ...indices!.groups![tag]!);
    else if (substitution) listener.unread(at);
    else if (words !== undefined) {
      const [start, end] = indices!.groups!.words!;
      const target = TARGET.exec(words);
      const shownEnd = target?.index ? start + target.index : end;
      // An address that ends in an underscore names a target elsewhere on the page.
      if (link) emitIn('a', start, shownEnd, target?.[1]!.endsWith('_') ? undefined : target?.[1]!.replace(/\s/g, ''));
      else emitIn(!role || CODE_ROLE.test(role) ? 'code' : (TAG_OF_ROLE[role] ?? 'span'), start, shownEnd);
    } else if (markup !== '\\ ') emitText(index + 1, done);
  }
  emitText(done, text.length);
}
