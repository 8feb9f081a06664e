import { hasLetter } from '../language/letters.js';
import { anyOf, cue, wordSet } from '../language/patterns.js';
import type { Surroundings } from '../language/sentences.js';
import type { CountClaim } from './model.js';

/** Words that praise or describe all of them, and pick out none. */
const DECORATIVE = wordSet(`
  agent ai all and api available built-in builtin bundled capability catalog complete comprehensive count curated
  dedicated different distinct documented exposed feature features first-party focused full granular handy in-tree
  included individual its list mcp native number numbered of official our overview pack powerful pre-built prebuilt
  production-ready ready-made ready-to-use reference registered registry robust schema-validated separate server set
  shipped simple small specialised specialized structured summary supported the tool total typed unique useful
  well-documented 可用 可用的 支持的 全部 所有 强大的
`);

/** Words that pick some out, even after "provides". */
const RESTRICTIVE = wordSet(`
  admin advanced async basic beta conditional core default deprecated destructive essential experimental extended helper
  key legacy main optional primary read special utility write
`);

/** With one of these between them, the number does not count the noun. */
const BREAKS_PHRASE = wordSet(`
  a additional an and are as at by dozen extra for from hundred if in is list million more new of on or other per such
  that the these those thousand to use was when which with your
`);
/** So does another plural: "30 seconds reload tools". With a capital it is a name, such as Kubernetes. */
const PLURAL = /^[a-z]+[^su]s$/;

const ESTIMATES = anyOf(`
  over, allows?, only supports?, (?<!access to )up to, if you (?:have|add|enable|install), about, around, roughly, nearly, almost, approximately, than, least, most, under, some, between
  max(?:imum)?(?: of)?, limit(?:ed)? (?:of|to|is), cap(?:ped)? (?:of|at)
`);
const NUMBERED_THINGS = anyOf(`
  step, phase, tier, level, part, chapter, section, figure, table, option, port, version, python, node, java, http, oauth
  top, first, last, next, every, each, per
`);
const LIMITS = anyOf('limits?, limited, maximum, caps?, (?:supports?|allows?) (?:only|up to), at a time, at once');
const AIMS = anyOf('(?:plan|aim|hope)s? to, will (?:have|reach|grow), goal');
/** Not the end of a tag, nor the head of an arrow. */
const GREATER_THAN = '(?<![\\w"\'/}=-])>';
const NO_COUNT_BEFORE = cue`(?:[~≈<≤≥±]|${GREATER_THAN}|\b${ESTIMATES}|\b${NUMBERED_THINGS} |\d\s*(?:[–-]|to|or)|超过|约|約)\s*$|\b(?:${LIMITS}|${AIMS})\b.{0,50}$`;
const NO_COUNT_AFTER = cue`^\W*${anyOf('or (?:more|fewer|less), at a time, at once, per\\b, max, limit, 以上')}|^ each\b`;

const PICKS_OUT = cue`\b${anyOf(`
  these, those, other, remaining, another, same, both, only, just, extra, further, adds?, added, adding, removes?, removed
  chain(?:s|ing)?, combines?, composes?, uses?, using, calls?, calling, runs?, tested, select, pick, choose, enable, disable
`)}\s+(?:the\s+)?$`;
const RESTRICTS_AFTER = cue`^\s*${anyOf(String.raw`
  that, which, whose, above, below, here, can, may, must, need, require, accept, share, support, take, use, return, don't
  (?:are|is)(?! available| included| registered| provided| exposed| built| all| ready| documented| listed)
  in (?:this|that|each) (?:group|category|family|section|toolset|set), of (?:this|that), from other
`)}\b`;
/** The sentence is about a part of the registry, or about another product. */
const OF_SOMETHING_ELSE = cue`\b${anyOf(String.raw`
  (?:family|group|category|toolset|namespace|section|module) (?:has|contains|includes|provides|offers|exposes)\s+$
  (?:unlike|compared (?:to|with)|whereas)\b(?![^]*\b(?:we|our|this)\b)[^]*\b(?:its|their|(?:which|that) \w+)\s+$
  (?:(?:an)?other|rival|competing|similar|upstream|some|most|many) (?:mcp )?(?:server|product|project|registr|framework|platform)\w* (?:\w+\s+){1,2}$
  each (?:\w+\s+){2,3}$
  (?:for|by|in) comparison\b(?![^]*\b(?:we|our|this)\b)[^]*$, (?:unlike|compared (?:to|with)|than) \w+'s\s+$
  (?:says|prints|logs|reports|output|message)\b[^"]{0,20}"[^"]*$
  (?:competitors?|rivals?|alternatives) (?:\w+\s+){1,2}$
`)}`;
/** "Two tools for clay: `a` and `b`" is a part, where the names bear the number out. */
export function namesItsMembers({ after }: Surroundings, value: number): boolean {
  return /^ (?:for|to) [^:`]+:(.*)/.exec(after)?.[1]!.match(/`[^`]+`/g)?.length === value;
}

/** "12 tools plus `search`" is a part of a sum. */
const PART_OF_SUM = /^\s*(?:across [^,]*,? )?(?:\+|plus) `/;

const OFFERING = anyOf('ships?(?: with)?, expos(?:es?|ing), provid(?:es?|ing), offer(?:s|ing)?, total of');
const OFFERS = cue`\b${OFFERING}\s+$`;
/** Also in the second half of "all 5 packs and 2 pipelines". */
const OF_ALL = /\b(?:all|of (?:the|its|our))\s+(?:\d+ \w+ \(?(?:or|and|\+) )?$/i;
const SAYS_TOTAL_BEFORE = cue`(?:\b${anyOf(`
  ${OFFERING}, all, total, full, entire, whole, of the, of its, of our, there are, includes?, has, have, contains?
  registers?, implements?, features, bundles, comes with, returns?, lists?, access to(?: up to)?
  (?:catalog|registry|suite|set) of
`)}|共有?|提供了?|返回|包含|支持|全部?|合計)[\s:]*(?:the following |exactly )?$`;
const SAYS_TOTAL_AFTER = cue`^\W{0,3}${anyOf(`
  (?:in )?total, in all, altogether, ships?, across, out of the box, in the box, catalog, registry
  (?:are |is )?(?:available|included|registered|provided|exposed|built in)
`)}\b`;

const CONDITION = cue`\b${anyOf(String.raw`
  without, unless, (?<!(?:check|see|verify|test) )if, when, depending, enabled, disabled, configured, with (?:no|an?|only)
  by default, default (?:set|config\w*|install\w*), modes?, flags?, profiles?, read-only, opt-in, tier, edition
`)}\b|\B--[a-z]|默认|启用`;
const ENVIRONMENT_VARIABLE = /\b[A-Z]+_[A-Z_]+\b/;

const HAS = anyOf('has, ships, exposes, provides, offers, includes, loads, comes with');
const OWNER = new RegExp(
  String.raw`\b([A-Z][\w-]+)(?:'s(?: own)?|(?:'s)? (?:MCP )?(?:server )?(?:itself |already |also )?${HAS})\s+$`,
);
const NO_PRODUCT = wordSet('catalog each it mcp our package project registry server that the this which');

export function restrictingWords(words: string[]): string[] {
  return words
    .map((word) => word.replace(/^["'`]+|["'`:]+$|'s$/g, '').toLowerCase())
    .filter((word) => hasLetter(word) && !DECORATIVE.has(word));
}

/** The words that restrict a noun; undefined where they show that the number counts something else. */
export function qualifiersIn(adjectives: string): string[] | undefined {
  const words = adjectives.split(/[\s,]+/).filter(Boolean);
  const isBroken = words.some((word) => BREAKS_PHRASE.has(word.toLowerCase()) || PLURAL.test(word));
  return isBroken ? undefined : restrictingWords(words);
}

/** Whether the number is an estimate, a bound or a label, and so no count. */
export function isNoCount({ before, after }: Surroundings): boolean {
  return NO_COUNT_BEFORE.test(before) || NO_COUNT_AFTER.test(after);
}

export function scopeOf({ before, after }: Surroundings): CountClaim['scope'] {
  if (PICKS_OUT.test(before) || OF_SOMETHING_ELSE.test(before) || PART_OF_SUM.test(after)) return 'subset';
  // "Offers 12 tools that…" goes on to describe them all.
  if (RESTRICTS_AFTER.test(after) && !OF_ALL.test(before) && !OFFERS.test(before)) return 'subset';
  if (SAYS_TOTAL_BEFORE.test(before) || SAYS_TOTAL_AFTER.test(after)) return 'total';
  // In an aside, "(12 tools with a timeout)" picks some out.
  return /\($/.test(before) && /^ with(?:out)? /.test(after) ? 'subset' : 'bare';
}

/** The product that the sentence names as having the tools: "Acme has 12 tools". */
export function ownerIn({ before }: Surroundings): string | undefined {
  const owner = OWNER.exec(before)?.[1]!.toLowerCase();
  return owner && !NO_PRODUCT.has(owner) ? owner : undefined;
}

/** In "provides 12 pottery tools" the adjective tends to describe them all, unless it is one that picks some out. */
export function describesAll({ before }: Surroundings, qualifiers: string[]): boolean {
  return OFFERS.test(before) && !qualifiers.some((word) => RESTRICTIVE.has(word) || word.includes('-'));
}

/** A condition that comes with a number of its own, as in "12 packs (9 without a key)", is not this count's. */
export function statesCondition({ before, after }: Surroundings): boolean {
  if (OF_ALL.test(before)) return false;
  const own = [before.replace(/\([^()]*\)/g, ''), after.split(/[(,;—–]\s*(?:or |only )?\d/, 1)[0]!];
  return own.some((text) => CONDITION.test(text) || ENVIRONMENT_VARIABLE.test(text));
}
