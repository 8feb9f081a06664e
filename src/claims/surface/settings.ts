// Variables and flags: in tables and lists, with their defaults, and in code spans of prose.
import { matchesOf } from '../../base/matches.js';
import type { Passage, Range, Token } from '../document/passage.js';
import { sentenceAround } from '../language/sentences.js';
import type { Page } from '../page.js';
import { groupsOf, type Entry, type Group } from './entries.js';
import type { ItemClaim, SurfaceClaim } from './model.js';

interface Form {
  kind: 'variable' | 'flag';
  /** A name, where it starts a text, a code span or a run of names. */
  name: RegExp;
  /** Its first two characters. */
  start: RegExp;
  /** The same, after a backtick. */
  inCode: RegExp;
  label: RegExp;
}

const STARTS = String.raw`(?<=^|\`|[,/|] ?| or )`;
const FORMS: Form[] = [
  {
    kind: 'variable',
    name: new RegExp(String.raw`${STARTS}[A-Z][A-Z\d]+(?:_+[A-Z\d]+)*(?=$|[\`=,:]| [(/*-]|\*$)`, 'g'),
    start: /^[A-Z][A-Z\d]/,
    inCode: /`[A-Z][A-Z\d]/,
    label: /\benv(ironment)?\b|^variables?( name)?$|环境变量/i,
  },
  {
    kind: 'flag',
    name: new RegExp(String.raw`${STARTS}--?[A-Za-z](?:[\w.-]*\w)?(?=$|[\`=,: ])`, 'g'),
    start: /^-/,
    inCode: /`-/,
    label: /\b(flags?|options?|arguments?|command[- ]line|CLI)\b/i,
  },
];

const STATED_DEFAULT = /\bdefault(?:s to|s?:| is| =|(?= `))\s*(?:`([^`]+)`|([\w.:/-]*\w)(?=[).,;]*(?:$|\)|[.,;] )))/di;

function namesIn(passage: Passage, { start, end }: Range, { name }: Form): (Token & Range)[] {
  return matchesOf(name, passage.text.slice(start, end)).map(({ index, 0: text }) => {
    const from = start + index;
    return { text, span: passage.token(from, from + text.length).span, start: from, end: from + text.length };
  });
}

function defaultOf({ lead, cells }: Entry): Token | undefined {
  const cell = cells.find(({ title }) => /^default( value)?$/i.test(title.trim()))?.passage;
  const places = cell ? [cell] : [lead, ...cells.map(({ passage }) => passage)];
  for (const passage of places) {
    const found = (cell ? /^\s*(?:`([^`]+)`|([\w.:/-]*\w))\s*$/d : STATED_DEFAULT).exec(passage.text);
    const range = found?.indices![1] ?? found?.indices![2];
    if (range) return passage.token(...range);
  }
  return undefined;
}

function entriesIn({ entries, labels }: Group, form: Form): ItemClaim[] {
  const named = entries
    .filter(({ lead }) => form.start.test(lead.text.slice(0, 3).replace(/^[`,/|]/, '')))
    .map((entry) => ({ entry, tokens: namesIn(entry.lead, entry.names, form) }))
    .filter(({ tokens }) => tokens[0] && tokens[0].start <= 1);
  if (named.length === 0) return [];
  const peers = named.flatMap(({ tokens }) => tokens.map(({ text }) => text));
  const isLabelled = Object.values(labels).some((label) => form.label.test(label));
  return named.flatMap(({ entry, tokens }) =>
    tokens.map(({ text, span }, at): ItemClaim => {
      // Two variables in one row have one default each, and two flags are one flag.
      const stated =
        tokens.length === 1 || (form.kind === 'flag' && tokens.length === 2 && at === 1) ? defaultOf(entry) : undefined;
      return { kind: form.kind, token: { text, span }, form: 'entry', isLabelled, peers, default: stated };
    }),
  );
}

function inProse(passage: Passage, form: Form): ItemClaim[] {
  const spans = passage.marks.filter(({ kind, start }) => kind === 'code' && form.start.test(passage.after(start, 2)));
  const tokens = spans.flatMap((mark) => namesIn(passage, mark, form).filter(({ start }) => start === mark.start));
  const peers = tokens.map(({ text }) => text);
  return tokens.map(({ text, span, start, end }) => {
    const { before, after } = sentenceAround(passage.text, { start, end });
    const isLabelled = form.label.test(`${before.slice(-40)} ${after.slice(0, 30)}`);
    return { kind: form.kind, token: { text, span }, form: 'prose', isLabelled, peers };
  });
}

export function* readSettings({ blocks, spots, isHistory, source }: Page): Iterable<SurfaceClaim> {
  for (const form of isHistory ? [] : FORMS) {
    if (!(form.kind === 'flag' ? /[`|*] ?--?[a-z]/i : /[A-Z]{3}/).test(source.text)) continue;
    for (const group of groupsOf(blocks)) yield* entriesIn(group, form) as SurfaceClaim[];
    for (const { block, passage } of spots)
      if (block.type !== 'code' && form.inCode.test(passage.text)) yield* inProse(passage, form) as SurfaceClaim[];
  }
}
