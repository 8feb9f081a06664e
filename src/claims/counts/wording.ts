import { hasLetter } from '../language/letters.js';
import type { Surroundings } from '../language/sentences.js';
import type { CountClaim } from './model.js';

/** Adjectives that praise or describe all of them, and pick out none. */
const DECORATIVE =
  /^(?:all|typed|built-?in|in-tree|bundled|capability|curated|mcp|available|total|powerful|speciali[sz]ed|comprehensive|different|distinct|unique|individual|separate|registered|numbered|supported|exposed|included|shipped|first-party|native|official|ready-made|ready-to-use|pre-?built|production-ready|well-documented|documented|schema-validated|structured|agent|ai|useful|handy|simple|small|focused|dedicated|granular|robust|full|complete|server|of|our|its|the|list|tool|pack|set|catalog|registry|reference|overview|summary|features?|and|count|number|api|可用的?|支持的|全部|所有|强大的)$/i;
/** With one of these between them, the number does not count the noun. */
const BREAKS_PHRASE =
  /^(?:of|the|a|an|and|or|to|in|on|for|with|by|per|from|as|at|is|are|was|when|if|that|which|these|those|your|use|uses|list|lists|more|other|new|additional|extra|such|million|thousand|hundred|dozen|ms|[a-z]+[^su]s)$/i;

const ESTIMATE =
  /(?:[~≈<>≤≥±]|\b(?:over|about|around|roughly|nearly|almost|approximately|approx\.|than|least|most|under|some|between|max(?:imum)?(?: of)?|limit(?:ed)? (?:of|to|is)|cap(?:ped)? (?:of|at))|\d\s*(?:[–-]|to|or)|超过|约|約)\s*$/i;
const LABELS_NUMBER =
  /\b(?:step|phase|tier|level|part|chapter|section|figure|table|option|port|version|no\.|python|node|java|http|oauth|top|first|last|next|every|each|per)\s+$/i;
const LIMIT =
  /\b(?:limits?|limited|maximum|caps?|supports? (?:only|up to)|allows? (?:only|up to)|at a time|at once|per (?:request|call|page|session|turn))\b/i;
const PICKS_OUT =
  /\b(?:these|those|other|remaining|another|same|both|only|just|extra|further|adds?|added|adding|removes?|removed|chain(?:s|ing)?|combines?|composes?|uses?|using|calls?|calling|runs?|tested|its)\s+(?:the\s+)?$/i;
const SAYS_TOTAL_BEFORE =
  /(?:\b(?:all|total(?: of)?|full|entire|whole|of the|of its|of our|there are|ships?(?: with)?|expos(?:es?|ing)|provid(?:es?|ing)|offer(?:s|ing)?|includes?|has|have|contains?|registers?|implements?|features|bundles|comes with|returns?|lists?|access to(?: up to)?|(?:catalog|registry|suite|set) of)|共有?|提供了?|返回|包含|支持|全部?|合計)[\s:]*(?:the following |a total of |exactly )?$/i;
const SAYS_TOTAL_AFTER =
  /^\W{0,3}(?:(?:in )?total|in all|altogether|ships?\b|(?:are |is )?(?:available|included|registered|provided|exposed|built in)|across\b|out of the box|in the box|catalog|registry)/i;
const RESTRICTS_AFTER =
  /^\s*(?:that|which|whose|above|below|here|(?:can|may|must|need|require|accept|share|support|take|use|return|don't)\b|(?:are|is) (?!available|included|registered|provided|exposed|built|all|ready|documented|listed)|in (?:this|that|each) (?:group|category|family|section|toolset|set)|of (?:this|that))/i;
const CONDITION =
  /\b(?:without|unless|(?<!(?:check|see|verify|test) )if|when|by default|default (?:set|config\w*|install\w*)|depending|enabled?|disabled?|configured|modes?|flags?|profiles?|read-only|opt-in|tier|edition|with (?:no|an?|only))\b|\B--[a-z]|默认|启用/i;

const ENVIRONMENT_VARIABLE = /\b[A-Z]+_[A-Z_]+\b/;

/** The words that restrict a noun; undefined where they show that the number counts something else. */
export function qualifiersIn(adjectives: string): string[] | undefined {
  const words = adjectives.split(/[\s,]+/).filter(Boolean);
  return words.some((word) => BREAKS_PHRASE.test(word)) ? undefined : restrictingWords(words);
}

export function restrictingWords(words: string[]): string[] {
  return words
    .map((word) => word.replace(/^["'`]+|["'`:]+$|'s$/g, '').toLowerCase())
    .filter((word) => hasLetter(word) && !DECORATIVE.test(word));
}

/** Whether the number is an estimate, a bound or a label, and so no count. */
export function isNoCount({ before, after }: Surroundings): boolean {
  return (
    ESTIMATE.test(before) ||
    LABELS_NUMBER.test(before) ||
    LIMIT.test(before.slice(-60)) ||
    /^\W*(?:or (?:more|fewer|less)|at a time|at once|per |max|limit|以上)|^ each\b/i.test(after)
  );
}

export function scopeOf({ before, after }: Surroundings): CountClaim['scope'] {
  if (PICKS_OUT.test(before) && !/\bits\s+$/.test(before)) return 'subset';
  // "12 tools plus `search`" is a part of a sum.
  if (/^\s*(?:across [^,]*,? )?(?:\+|plus) `/.test(after)) return 'subset';
  const isOfAll = /\b(?:all|of the)\s+$/i.test(before);
  if (!isOfAll && RESTRICTS_AFTER.test(after) && !/\b(?:ships|exposes|provides|offers)\s+$/i.test(before))
    return 'subset';
  return SAYS_TOTAL_BEFORE.test(before) || SAYS_TOTAL_AFTER.test(after) ? 'total' : 'bare';
}

const OWNER =
  /\b([A-Z][\w-]+)(?:'s(?: own)?| (?:MCP )?(?:server )?(?:itself |already |also )?(?:has|ships|exposes|provides|offers|includes|loads|comes with))\s+$/;
const NO_NAME = /^(?:it|the|our|each|this|that|which|server|mcp|registry|catalog|project|package)$/;

/** The product that the sentence names as having the tools: "Acme has 12 tools". */
export function ownerIn({ before }: Surroundings): string | undefined {
  const owner = OWNER.exec(before)?.[1]!.toLowerCase();
  return owner && !NO_NAME.test(owner) ? owner : undefined;
}

const OFFERS = /\b(?:ships(?: with)?|expos(?:es|ing)|provid(?:es|ing)|offer(?:s|ing)|total of)\s+$/i;
const RESTRICTIVE =
  /-|^(?:core|main|primary|basic|advanced|optional|experimental|default|essential|key|read|write|admin|async|beta|legacy|deprecated|destructive|conditional|helper|utility|extended|special)$/;

/** In "provides 12 pottery tools" the adjective tends to describe them all, unless it is one that picks some out. */
export function describesAll({ before }: Surroundings, qualifiers: string[]): boolean {
  return OFFERS.test(before) && !qualifiers.some((word) => RESTRICTIVE.test(word));
}

/** A condition that comes with a number of its own, as in "12 packs (9 without a key)", is not this count's. */
export function statesCondition({ before, after }: Surroundings): boolean {
  if (/\b(?:all|of the)\s+(?:\d+ \w+ \(?(?:or|and|\+) )?$/i.test(before)) return false;
  const own = after.split(/[(,;—–]\s*(?:or |only )?\d/, 1)[0]!;
  return [before.replace(/\([^()]*\)/g, ''), own].some(
    (text) => CONDITION.test(text) || ENVIRONMENT_VARIABLE.test(text),
  );
}
