import { isAbsentOnPurpose, isStatusNote, speaksOfThePast } from '../language/cues.js';
import { labelOf } from '../language/labels.js';
import { announcementOf } from '../language/lead-in.js';
import { clauseAround } from '../language/sentences.js';
import type { Mention } from '../names/mentions.js';
import type { NameClaim } from '../names/model.js';
import { clientOf } from '../names/name-index.js';
import { isCompound, VERBS, wordsOf } from '../names/words.js';
import type { Page, ReadContext, Spot } from '../page.js';

const CALLED_A_TOOL_BEFORE = /\b(?:tool|pack|pipeline):? `?$/i;
const CALLED_A_TOOL_AFTER =
  /^(?:\(\))?`? (?:mcp )?(?:tool|pack|pipeline)\b(?! (?:names?|prefix|group|category|family)\b)/i;
const USED = /\b(?:use[sd]?|using|calls?|calling|invokes?|runs?|via) (?:the )?`?$/i;
const OTHER_THING = String.raw`(?:event|setting|option|flag|key|value|field|propert(?:y|ie)|attribute|label|metric|span|hook|permission|scope|variable|file|folder|director(?:y|ie)|table|column|module|package|function|method|class|prompt|resource|toolset|topic|parameter|argument|header|host|domain|image|container|service|script|binary|command|error|code|type|mode|branch|role)s?`;
const OTHER_BEFORE = new RegExp(
  String.raw`\b${OTHER_THING}\x60?(?: (?:is|are|like|named|called|such as))?[\s:(]+(?:\x60[^\x60]*\x60(?:,? (?:and|or)|,| /) )*\x60?$`,
  'i',
);
const OTHER_AFTER = new RegExp(
  String.raw`^\x60?(?:(?:,? (?:and|or)|,| /) \x60[^\x60]*\x60)* (?:\w+ )?${OTHER_THING}\b|^\x60? ?=|^\x60? to \x60?(?:true|false|\d)`,
  'i',
);
const JOINED = /^`?(?:\(\))?`?(?: \([^()]*\))?\s*(?:,|,? ?and|,? ?or|\/|\+|、)\s*`?$/;
const DIRECTIVE = /:pack\[([^\]\s`]+)\]/g;

/** Splits mentions into runs such as "`a`, `b` and `c`". */
function runsOf({ passage, mentions }: Spot): Mention[][] {
  const runs: Mention[][] = [];
  for (const mention of mentions) {
    const last = runs.at(-1)?.at(-1);
    if (last && mention.start - last.end < 80 && JOINED.test(passage.text.slice(last.end, mention.start)))
      runs.at(-1)!.push(mention);
    else runs.push([mention]);
  }
  return runs;
}

function isCalledATool({ passage: { text } }: Spot, { start, end }: Mention): boolean {
  return (
    CALLED_A_TOOL_BEFORE.test(text.slice(Math.max(0, start - 12), start)) ||
    CALLED_A_TOOL_AFTER.test(text.slice(end, end + 30))
  );
}

/** Part of a path, an address, a placeholder or a wildcard. */
function isFragment({ passage: { text } }: Spot, { start, end }: Mention): boolean {
  return (
    /[/\\.@$<{#=-]/.test(text[start - 1] ?? '') ||
    /^(?:[/\\*…<{@]|[._-][*<{[$]|\.\.\.|:[\d/])/.test(text.slice(end, end + 3))
  );
}

function isCalledSomethingElse(spot: Spot, mention: Mention): boolean {
  const { before, after } = clauseAround(spot.passage.text, mention);
  if (OTHER_BEFORE.test(before) || /` (?:is|=|to) `$/.test(before) || OTHER_AFTER.test(after)) return true;
  const { block, header } = spot;
  if (mention.start > 1) return false;
  const captions =
    block.type === 'item' ? [announcementOf(block.list)] : header ? [header.text, announcementOf(block)] : [];
  const label = [...captions, block.heading?.passage.text ?? ''].map(labelOf).find(Boolean);
  return label !== undefined && label.topic !== 'tools';
}

/** Whether a word that the catalog lacks is nonetheless offered as one of its names. */
function isOfferedAsName(spot: Spot, mention: Mention, isAmongNames: boolean, { style }: ReadContext): boolean {
  const { text, isCode, start } = mention;
  if (clientOf(text) !== undefined)
    return (
      style.isPlausible(text.slice(text.lastIndexOf('__') + 2)) &&
      !/^(?:some|my|your|tool)[_-]/.test(text.slice(text.lastIndexOf('__') + 2))
    );
  if (spot.block.type === 'code' || !isCompound(text) || style.isSchemaTerm(text)) return false;
  const hasOwnPrefix = style.hasOwnPrefix(text);
  if (!hasOwnPrefix && !(isCode && style.isRelated(text))) return false;
  if (isCalledATool(spot, mention) || (isAmongNames && isCode && !/\.\w*[A-Z]/.test(text)))
    return hasOwnPrefix || !text.includes('.');
  const isUsed = USED.test(spot.passage.text.slice(Math.max(0, start - 16), start));
  const fits = hasOwnPrefix
    ? isCode || (isUsed && !text.includes('-'))
    : isUsed && VERBS.has(wordsOf(text)[0]!) && style.hasOnlyKnownWords(text);
  return fits && !isCalledSomethingElse(spot, mention);
}

function isExcused(spot: Spot, mention: Mention): boolean {
  const { passage, row = [] } = spot;
  return (
    isAbsentOnPurpose(passage, mention) ||
    speaksOfThePast(passage.text, mention) ||
    row.some(({ text }) => isStatusNote(text))
  );
}

function* readRun(spot: Spot, run: Mention[], context: ReadContext): Iterable<NameClaim> {
  const known = run.filter(({ resolution }) => resolution && resolution.spelling !== 'shorthand').length;
  const isList = known >= 2 && known * 2 > run.length;
  // In "`draft` / `kiln-ready` / `sold`", the one that looks like a name is a value like the others.
  const isOfOthers =
    known === 0 &&
    run.length > 1 &&
    run.some(
      ({ text, isCode, resolution }) =>
        isCode &&
        !resolution &&
        clientOf(text) === undefined &&
        !context.style.hasOwnPrefix(text) &&
        !context.style.isRelated(text),
    );
  for (const mention of run) {
    const { text, start, end, resolution } = mention;
    const claim = (role: NameClaim['role']): NameClaim => ({
      kind: 'name',
      token: spot.passage.token(start, end),
      resolution,
      role,
      isQuoted: spot.block.quoted,
    });
    if (!resolution) {
      if (
        !isOfOthers &&
        isOfferedAsName(spot, mention, isList, context) &&
        !isFragment(spot, mention) &&
        !isExcused(spot, mention)
      )
        yield claim('mention');
    } else if (resolution.spelling === 'shorthand' && resolution.subject.kind !== 'pipeline') continue;
    // An everyday word in a sentence is seldom the tool of that name.
    else if (isCompound(text) || isList || isCalledATool(spot, mention)) yield claim('mention');
  }
}

function* readDirectives({ passage, block }: Spot, { names }: ReadContext): Iterable<NameClaim> {
  if (block.type === 'code' || !passage.text.includes(':pack[')) return;
  for (const { 0: whole, 1: name, index } of passage.text.matchAll(DIRECTIVE)) {
    if (passage.markAt(index, 'code')) continue;
    const resolution = names.resolve(name!);
    const token = passage.token(index + whole.indexOf('[') + 1, index + whole.length - 1);
    yield {
      kind: 'name',
      token,
      resolution: resolution?.spelling === 'exact' ? resolution : undefined,
      role: 'mention',
      isQuoted: block.quoted,
    };
  }
}

/** Names in running text: every true one, and a false one where its shape or its company gives it away. */
export function* readProseNames({ spots }: Page, context: ReadContext): Iterable<NameClaim> {
  for (const spot of spots) {
    yield* readDirectives(spot, context);
    for (const run of runsOf(spot)) yield* readRun(spot, run, context);
  }
}
