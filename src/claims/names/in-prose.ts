import { headingsOf, type Block } from '../document/model.js';
import { labelOf } from '../language/labels.js';
import { announcementOf } from '../language/lead-in.js';
import { anyOf } from '../language/patterns.js';
import { clauseAround } from '../language/sentences.js';
import type { ReadContext, Spot } from '../page.js';
import type { Mention } from './mentions.js';
import { clientOf, withoutClient } from './name-index.js';
import type { NameStyle } from './name-style.js';
import { isCompound, VERBS, wordsOf } from './words.js';

const TOOL_BEFORE = /\b(?:(?:tool|pack|pipeline):?|available (?:tools|packs):) `?$/i;
const TOOL_AFTER = /^(?:\(\))?`? (?:mcp )?(?:tool|pack|pipeline)\b(?! (?:names?|prefix|group|category|family)\b)/i;
const SOMEONE_ELSES =
  /(?:'s|\bbuilt-?in|\bnative|\bown|\b(?:an)?other|\bexternal|\btheir|\byour|\ban?|\bnew|\bcustom|\be\.g\.,?|\blike) (?:tool )?`?$/i;
const PROMPT_AFTER = /^` prompts?(?:[.,]| (?:on|to|for|with)\b|$)/;
const TOOL_CALL = /(?:call|use|invoke)_?tool\(\s*["']$/i;
const USED = /\b(?:use[sd]?|using|calls?|calling|invokes?|runs?|via) (?:the )?`?$/i;

const OTHER_THING = `${anyOf(`
  argument, attribute, binary, branch, class, code, column, command, container, directory, domain, error, event, field
  file, flag, folder, function, header, hook, host, image, key, label, method, metric, mode, module, namespace, option, package
  parameter, permission, prompt, property, resource, role, scope, script, service, setting, slug, span, table, toolset, topic
  type, value, variable
`)}s?`;
const MORE_CODE = String.raw`(?:,? (?:and|or)|,| /) `;
/** "The event `x`", "`status` is `x`", "set `x`". */
const OTHER_BEFORE = new RegExp(
  String.raw`(?:\b${OTHER_THING}\x60?(?: \([^()]*\))?(?: (?:is|are|like|named|called|such as))?[\s:(]+(?:\x60[^\x60]*\x60${MORE_CODE})*|\x60 (?:is|=|to) |\bset [^\x60.]{1,40} to |\b(?:set|fails with|raises|throws|emits?|publishes|subscribe to|listen (?:to|for)) )\x60?$`,
  'i',
);
/** "The `x` setting", "`x` = 3". */
const OTHER_AFTER = new RegExp(
  String.raw`^\x60?(?:(?:${MORE_CODE}\x60[^\x60]*\x60)* (?:(?!the |an? |each )\w+ )?${OTHER_THING}\b| ?=| in (?:the|your) (?:config|settings|environment)| to \x60?(?:true|false|\d))`,
  'i',
);

const OTHER_SECTION = /^\W*(?:available |mcp )?(?:resources|prompts|events)\W*$/i;

/** Under "Prompts" or "Resources", whose names and requests look just like those of tools. */
export function isInOtherSection(block: Block): boolean {
  return headingsOf(block).some(({ passage }) => OTHER_SECTION.test(passage.text));
}

const textBefore = ({ passage }: Spot, { start }: Mention): string => passage.before(start, 24);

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

/** By the words around it, or by the title of the list or column that it opens. */
function isCalledSomethingElse({ block, passage, header }: Spot, mention: Mention): boolean {
  const { before, after } = clauseAround(passage.text, mention);
  if (OTHER_BEFORE.test(before) || OTHER_AFTER.test(after)) return true;
  if (mention.start <= 1 && isInOtherSection(block)) return true;
  const isListed = mention.start <= 1 && (block.type === 'item' || header !== undefined);
  if (!isListed) return false;
  const captions = [
    header?.text ?? '',
    announcementOf(block.type === 'item' ? block.list : block),
    block.heading?.passage.text ?? '',
  ];
  return (captions.map(labelOf).find(Boolean)?.topic ?? 'tools') !== 'tools';
}

/** "Run the `vase` pipeline". */
export function isRunAsPipeline(spot: Spot, mention: Mention): boolean {
  return spot.passage.text.startsWith('` pipeline', mention.end) && USED.test(textBefore(spot, mention));
}

/** `bake_pot(id=…)` in a program, where `id` is a field of ours. A dotted name there is some object's method. */
function isCalledWithOurField({ passage }: Spot, { text, end }: Mention, style: NameStyle): boolean {
  const argument = passage.text[end] === '(' ? /^\(\s*(\w+) ?=/.exec(passage.after(end, 60))?.[1] : undefined;
  return argument !== undefined && !text.includes('.') && style.isSchemaTerm(argument) && style.isSibling(text);
}

/** The less a word looks like the true names, the more its place must say that it is one. */
function hasShapeOfName(spot: Spot, mention: Mention, style: NameStyle): boolean {
  const { text, isCode } = mention;
  const { block, passage } = spot;
  const isUsed = USED.test(textBefore(spot, mention));
  if (style.hasOwnPrefix(text)) return isCode || text === passage.text || (isUsed && !text.includes('-'));
  if ((isCode || !text.includes('-')) && style.isSlip(text)) return true;
  if (isUsed && isCode && style.isRespelling(text)) return true;
  const isPageTitle = block.type === 'heading' && block.depth === 1 && passage.text.replaceAll('`', '') === text;
  if (!isPageTitle && !(isUsed && isCode)) return false;
  return style.isSibling(text) || (VERBS.has(wordsOf(text)[0]!) && style.hasOnlyKnownWords(text));
}

/** Whether a word that the catalog lacks is nonetheless offered as one of its names. */
export function isOfferedAsName(spot: Spot, mention: Mention, isAmongNames: boolean, { style }: ReadContext): boolean {
  const { text, isCode } = mention;
  if (clientOf(text) !== undefined) return style.isPlausible(withoutClient(text));
  if (style.isSchemaTerm(text)) return false;
  if (spot.block.type === 'code' && spot.block.language === 'mermaid')
    return text.includes('.') && style.hasOwnPrefix(text);
  // In other code, only a call or a list of names gives one away, as in a client's list of approved tools.
  if (spot.block.type === 'code')
    return (
      ((isAmongNames || TOOL_CALL.test(textBefore(spot, mention))) && style.isRelated(text)) ||
      isCalledWithOurField(spot, mention, style)
    );
  if (isRunAsPipeline(spot, mention) && style.isLikeShortPipeline(text)) return true;
  if (!isCompound(text)) return isAmongNames && style.isWrittenAlike(text) && /^[a-z]+$/.test(text);
  const hasOwnPrefix = style.hasOwnPrefix(text);
  const isAlike = (isCode || (text.includes('_') && !text.includes('.'))) && style.isWrittenAlike(text);
  if (!hasOwnPrefix && !isAlike && !style.isRespelling(text)) return false;
  const before = textBefore(spot, mention);
  // With a dot and no prefix of ours, it is more often a library's call or a setting, even next to the word "pack".
  const isForeign = text.includes('.') && !hasOwnPrefix && !style.isRespelling(text) && !style.isSlip(text);
  if (isForeign)
    return isCalledATool(spot, mention) ? USED.test(before) : isAmongNames && !isCalledSomethingElse(spot, mention);
  if (isCalledATool(spot, mention)) return hasOwnPrefix || !SOMEONE_ELSES.test(before);
  if (isAmongNames && (hasOwnPrefix || style.isRelated(text) || (isAlike && !style.soundsLikeField(text)))) return true;
  return hasShapeOfName(spot, mention, style) && !isCalledSomethingElse(spot, mention);
}

/** Whether a word would be a name here, were it known to be one. */
export function mayEchoName({ block, passage }: Spot, { text, end, isCode }: Mention, { style }: ReadContext): boolean {
  const isSetAsName = block.type === 'code' ? passage.text[end] === '(' : isCode || text.includes('_');
  return (
    isSetAsName &&
    isCompound(text) &&
    style.isWrittenAlike(text) &&
    !style.isSchemaTerm(text) &&
    !style.soundsLikeField(text) &&
    (style.isRelated(text) || VERBS.has(wordsOf(text)[0]!))
  );
}
