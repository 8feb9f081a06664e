import { headingsOf, type Block } from '../document/model.js';
import { wrapping } from '../language/patterns.js';
import { lineAround } from '../language/sentences.js';
import type { Spot } from '../page.js';
import type { Mention } from './mentions.js';
import type { NameForm } from './model.js';
import { clientOf, withoutClient } from './name-index.js';
import type { NameStyle } from './name-style.js';
import { isCompound, VERBS, wordsOf } from './words.js';

const TOOL_BEFORE = wrapping(/\b(?:(?:tool|pack|pipeline):?|available (?:tools|packs):) `?$/i);
const TOOL_AFTER = wrapping(
  /^(?:\(\))?`? (?:mcp )?(?:tool|pack|pipeline)\b(?! (?:names?|prefix|group|category|family|set|profile)\b)/i,
);
const PROMPT_AFTER = /^` prompts?(?:[.,]| (?:on|to|for|with)\b|$)/;
const TOOL_CALL = /(?:call|use|invoke)_?tool\(\s*["']$/i;
const USED = wrapping(/\b(?:use[sd]?|using|calls?|calling|invokes?|runs?|via) (?:the )?`?$/i);
const OTHER_SECTION = /^\W*(?:available |mcp )?(?:resources|prompts|events)\W*$/i;

/** Under "Prompts" or "Resources", whose names and requests look just like those of tools. */
export function isInOtherSection(block: Block): boolean {
  return headingsOf(block).some(({ passage }) => OTHER_SECTION.test(passage.text));
}

const textBefore = ({ passage }: Spot, { start }: Mention): string => passage.before(start, 24);

const isUsed = (spot: Spot, mention: Mention): boolean => USED.test(textBefore(spot, mention));

export function isCalledATool(spot: Spot, mention: Mention): boolean {
  // In `acme tool get-pot`, both words belong to a command line.
  const before = textBefore(spot, mention);
  if (/\w $/.test(before) && spot.passage.markAt(mention.start, 'code')) return false;
  return TOOL_BEFORE.test(before) || TOOL_AFTER.test(spot.passage.after(mention.end, 30));
}

/** Prompts are named just as tools are: "the `plan_firing` prompt", or a cell under "Prompt". */
export function isCalledAPrompt({ passage, header }: Spot, { text, end, isCode }: Mention): boolean {
  if (!isCode) return false;
  const fillsCell = header !== undefined && passage.text.length === text.length + 2;
  return fillsCell ? /^prompts?(?: name)?$/i.test(header.text) : PROMPT_AFTER.test(passage.after(end, 16));
}

/** Part of a path, an address, a placeholder or a wildcard. */
export function isFragment({ passage: { text } }: Spot, { start, end }: Mention): boolean {
  return (
    /[/\\.@$<{#=-]/.test(text[start - 1] ?? '') ||
    /^(?:[/\\*…<{@]|[._-][*<{[$]|\.\.\.|:[\d/])/.test(text.slice(end, end + 3))
  );
}

/** A prompt for the reader to copy is prose, although it stands in a fence. */
function isInPrompt({ block, passage }: Spot, mention: Mention): boolean {
  if (block.type !== 'code' || !/^(?:|text|txt|plain|plaintext|prompt|md|markdown)$/.test(block.language)) return false;
  const { before, after } = lineAround(passage.text, mention);
  return /\b(?:the|a|my|with|to)\b/i.test(before + after) && /^[\s>"]*(?:[A-Za-z][^\s=({]*\s+)*`?$/.test(before);
}

/** In a program, only a call or a list of names gives one away, as in a client's list of approved tools. */
function formInProgram(spot: Spot, mention: Mention, isAmongNames: boolean, style: NameStyle): NameForm | undefined {
  const { text, end } = mention;
  if (isAmongNames) return style.isRelated(text) ? 'listed' : undefined;
  if (TOOL_CALL.test(textBefore(spot, mention))) return style.isRelated(text) ? 'called' : 'look-alike';
  if (spot.passage.text[end] !== '(') return undefined;
  // `bake_pot(id=…)`, where `id` is a field of ours. A dotted name there is some object's method.
  const argument = /^\(\s*(\w+) ?=/.exec(spot.passage.after(end, 60))?.[1];
  if (argument && !text.includes('.') && style.isSchemaTerm(argument) && style.isSibling(text)) return 'shaped';
  return looksAlike(text, style) ? 'look-alike' : undefined;
}

function looksAlike(text: string, style: NameStyle): boolean {
  if (!isCompound(text) || !style.isWrittenAlike(text) || style.soundsLikeField(text)) return false;
  return style.isRelated(text) || VERBS.has(wordsOf(text)[0]!);
}

/** The less a word looks like the true names, the more its place must say that it is one. */
function hasShapeOfName(spot: Spot, mention: Mention, style: NameStyle): boolean {
  const { text, isCode } = mention;
  const { block, passage } = spot;
  const isPutToUse = isUsed(spot, mention);
  if (style.hasOwnPrefix(text)) return isCode || text === passage.text || (isPutToUse && !text.includes('-'));
  if ((isCode || !text.includes('-')) && style.isSlip(text)) return true;
  if (isPutToUse && isCode && style.isRespelling(text)) return true;
  const isPageTitle = block.type === 'heading' && block.depth === 1 && passage.text.replaceAll('`', '') === text;
  if (!isPageTitle && !(isPutToUse && isCode)) return false;
  return style.isSibling(text) || (VERBS.has(wordsOf(text)[0]!) && style.hasOnlyKnownWords(text));
}

function formInProse(spot: Spot, mention: Mention, isAmongNames: boolean, style: NameStyle): NameForm | undefined {
  const { text, isCode, end } = mention;
  if (!isCode && !style.mayBeName(text)) return undefined;
  const isCalled = isCalledATool(spot, mention);
  if (spot.passage.text.startsWith('` pipeline', end) && isUsed(spot, mention) && style.isLikeShortPipeline(text))
    return 'called';
  const hasOwnPrefix = style.hasOwnPrefix(text);
  const unsure =
    hasOwnPrefix ||
    (isCode && (isCalled || (isCompound(text) && style.isRespelling(text)))) ||
    ((isCode || text.includes('_')) && looksAlike(text, style));
  const fallback = unsure ? 'look-alike' : undefined;
  if (!isCompound(text))
    return isAmongNames && style.isWrittenAlike(text) && /^[a-z]+$/.test(text) ? 'listed' : fallback;

  const isAlike = (isCode || (text.includes('_') && !text.includes('.'))) && style.isWrittenAlike(text);
  if (!hasOwnPrefix && !isAlike && !style.isRespelling(text)) return fallback;
  // With a dot and no prefix of ours, it is more often a library's call or a setting, even next to the word "pack".
  if (text.includes('.') && !hasOwnPrefix && !style.isRespelling(text) && !style.isSlip(text))
    return (isCalled ? isUsed(spot, mention) : isAmongNames) ? 'shaped' : fallback;
  if (isCalled) return 'called';
  if (isAmongNames && (hasOwnPrefix || style.isRelated(text) || (isAlike && !style.soundsLikeField(text))))
    return 'listed';
  return hasShapeOfName(spot, mention, style) ? 'shaped' : fallback;
}

/** How a word that the catalog lacks is offered as one of its names; undefined where it is nothing like one. */
export function formOf(spot: Spot, mention: Mention, isAmongNames: boolean, style: NameStyle): NameForm | undefined {
  const { text } = mention;
  const { block } = spot;
  if (clientOf(text) !== undefined) return style.isPlausible(withoutClient(text)) ? 'called' : undefined;
  if (style.isSchemaTerm(text) || !style.isPlausible(text)) return undefined;
  if (block.type !== 'code') return formInProse(spot, mention, isAmongNames, style);
  if (block.language === 'mermaid') return text.includes('.') && style.hasOwnPrefix(text) ? 'shaped' : undefined;
  const isProse = style.mayBeName(text) && spot.passage.text[mention.end] !== '(' && isInPrompt(spot, mention);
  return (isProse ? formInProse : formInProgram)(spot, mention, isAmongNames, style);
}
