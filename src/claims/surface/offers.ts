// Prompts with their arguments, resources by their addresses, and the counts of both.
import { matchesOf } from '../../base/matches.js';
import type { Passage, Token } from '../document/passage.js';
import { NUMBER, parseNumber } from '../language/numbers.js';
import { sentenceAround } from '../language/sentences.js';
import type { Page, ReadContext } from '../page.js';
import { groupsOf, type Entry, type Group } from './entries.js';
import type { ArgumentClaim, ItemClaim, OfferCountClaim, SurfaceClaim } from './model.js';

/** A title that is the noun alone, give or take. "Example prompts" and "Further resources" are something else. */
const titled = (noun: string): RegExp =>
  new RegExp(
    String.raw`^[\W\d]*(?:(?:available|mcp|built-in|provided|supported|server|static|dynamic) )*${noun}s?(?: (?:templates?|reference|name|uri))?(?: \(\d+\))?\W*$`,
    'i',
  );
const [PROMPTS, RESOURCES] = [titled('prompt'), titled('resource')];

const IDENTIFIER =
  /^(?:\d+\. |[^\w`]+)?(?:`\/?([\w-]+)(?:\([^`]*\))?`|([a-z\d]+(?:[_-][a-z\d]+)+)\b)(?=\W*$|:| [-–—(])/d;
const ADDRESS = /(?<=^|`)[a-z][a-z\d+.-]*:\/\/[^\s`]*[^\s`:,.]/g;
const COUNT = new RegExp(
  String.raw`(?<![\w.,/-])(${NUMBER}) (?:MCP )?(prompt|resource)(?: template)?s\b|(?<=^\W*(?:Available |MCP )?(Prompt|Resource)s \()(\d+)(?=\))`,
  'gi',
);

function identifierIn(passage: Passage): Token | undefined {
  const { indices } = IDENTIFIER.exec(passage.text) ?? {};
  const range = indices?.[1] ?? indices?.[2];
  return range && passage.token(...range);
}

function argumentIn({ lead, cells }: Entry): ArgumentClaim[] {
  const [token, cell] = [identifierIn(lead), cells.find(({ title }) => /^required\??$/i.test(title))?.passage];
  const said = cell && /^(?:(yes|true|required)|no|false|optional)$/i.exec(cell.text);
  const required = said ? { token: cell.token(0, cell.text.length), value: Boolean(said[1]) } : undefined;
  return token ? [{ token, required }] : [];
}

function argumentsOf({ block: owner }: Entry, groups: Group[]): ArgumentClaim[] {
  const isOwn = ({ block }: Group): boolean =>
    owner.type === 'heading'
      ? block.heading === owner && !block.item
      : block.item === owner || block.item?.item === owner;
  const isOfArguments = ({ labels }: Group): boolean =>
    /^\W*(?:\w+ )?(arguments?|parameters?|inputs?)\W*$/i.test(labels.column || labels.leadIn) ||
    (labels.column !== '' && /^\W*(arguments|parameters|inputs)\W*$/i.test(labels.leadIn));
  return groups
    .filter((group) => isOwn(group) && isOfArguments(group))
    .flatMap(({ entries }) => entries.flatMap(argumentIn));
}

function promptsIn({ entries, labels, block }: Group, groups: Group[]): ItemClaim<'prompt'>[] {
  const isUnderTitle =
    PROMPTS.test(labels.heading) && !/argument|parameter|variable/i.test(labels.column + labels.leadIn);
  if (!isUnderTitle && !PROMPTS.test(labels.column) && (block.item || !PROMPTS.test(labels.leadIn))) return [];
  const named = entries.flatMap((entry) => [identifierIn(entry.lead) ?? []].flat().map((token) => ({ entry, token })));
  const peers = named.map(({ token }) => token.text);
  return named.map(({ entry, token }) => ({
    ...{ kind: 'prompt', token, form: 'entry', isLabelled: true, peers },
    arguments: argumentsOf(entry, groups),
  }));
}

const NAMED_PROMPT = /`([\w-]+)` prompt\b(?![-_])|\bprompt `([\w-]+)`|`\/mcp__[\w-]+?__([\w-]+)[` ]/dgi;

/** The word "prompt" has many meanings, so it is no label here: the name counts if it is or was one, or is a slip of one. */
function promptsInProse(passage: Passage): ItemClaim<'prompt'>[] {
  return matchesOf(NAMED_PROMPT, passage.text).map(({ indices }) => {
    const token = passage.token(...indices!.slice(1).find(Boolean)!);
    return { kind: 'prompt', token, form: 'prose', isLabelled: false, peers: [token.text] };
  });
}

function addressesIn(passage: Passage, end = passage.text.length): Token[] {
  if (!passage.text.includes('://')) return [];
  const found = matchesOf(ADDRESS, passage.text).filter(({ index, 0: text }) => index < end && !/^https?:/.test(text));
  return found.map(({ index, 0: text }) => passage.token(index, index + text.length));
}

function resourcesIn({ entries, labels }: Group): ItemClaim<'resource'>[] {
  const tokens = entries.flatMap(({ lead }) => addressesIn(lead, 2));
  if (tokens.length === 0) return [];
  const isLabelled = Object.values(labels).some((label) => RESOURCES.test(label));
  const peers = tokens.map(({ text }) => text);
  return tokens.map((token) => ({ kind: 'resource', token, form: 'entry', isLabelled, peers }));
}

function* countsIn(passage: Passage, { projectWords }: ReadContext): Iterable<OfferCountClaim> {
  for (const { index: start, 0: whole, 1: before, 2: noun, 3: label, 4: after } of matchesOf(COUNT, passage.text)) {
    const written = (before ?? after)!;
    yield {
      kind: 'offer-count',
      token: passage.token(start, start + written.length),
      value: parseNumber(written),
      thing: (noun ?? label)!.toLowerCase() === 'prompt' ? 'prompts' : 'resources',
      form: label ? 'label' : 'sentence',
      words: sentenceAround(passage.text, { start, end: start + whole.length }),
      qualifiers: [],
      ownWords: new Set(projectWords),
    };
  }
}

export function* readOffers({ blocks, spots, isHistory, source }: Page, context: ReadContext): Iterable<SurfaceClaim> {
  if (isHistory || !/prompt|resource|(?<!https?):\/\//i.test(source.text)) return;
  const groups = groupsOf(blocks);
  for (const group of groups) yield* [...promptsIn(group, groups), ...resourcesIn(group)];
  for (const { block, passage } of spots) {
    if (block.type === 'code') continue;
    if (/prompt|resource/i.test(passage.text)) yield* countsIn(passage, context);
    if (/prompt|\/mcp__/i.test(passage.text)) yield* promptsInProse(passage);
    const tokens = addressesIn(passage);
    const peers = tokens.map(({ text }) => text);
    for (const token of tokens) yield { kind: 'resource', token, form: 'prose', isLabelled: false, peers };
  }
}
