import { paragraphOf } from '../document/model.js';
import { formOf, isCalledAPrompt, isCalledATool, isFragment } from '../names/in-prose.js';
import { mentionsIn, type Mention } from '../names/mentions.js';
import type { NameClaim } from '../names/model.js';
import { clientOf } from '../names/name-index.js';
import { isCompound } from '../names/words.js';
import type { Page, ReadContext, Spot } from '../page.js';

const JOINED = /^(?:\(\))?[`"']?(?: \([^()]*\))?\s*(?:,|,? ?and|,? ?or|\/|\+|、)\s*[`"']?$/;
const TOOLS_FOLLOW = /(?:^|\b(?:available|the) )(?:tools|packs)(?: are:?|:) `?$/i;
const DIRECTIVE = /:pack\[([^\]\s`]+)\]/g;

/** Splits mentions into runs such as "`a`, `b` and `c`". */
function runsOf({ passage, mentions }: Spot): Mention[][] {
  const runs: Mention[][] = [];
  mentions.forEach((mention, index) => {
    const gapStart = mentions[index - 1]?.end ?? -Infinity;
    const isJoined = mention.start - gapStart < 80 && JOINED.test(passage.text.slice(gapStart, mention.start));
    if (isJoined) runs[runs.length - 1]!.push(mention);
    else runs.push([mention]);
  });
  return runs;
}

/** What a run is made of. In "`draft` / `kiln-ready` / `sold`", the one that looks like a name is a value too. */
function companyOf({ passage }: Spot, run: Mention[], { style }: ReadContext): 'names' | 'others' | undefined {
  if (run.length === 1) return undefined;
  const known = run.filter(({ resolution }) => resolution && resolution.spelling !== 'shorthand').length;
  if (known >= 2 && known * 2 > run.length) return 'names';
  if (known > 0 && TOOLS_FOLLOW.test(passage.before(run[0]!.start, 30))) return 'names';
  const isStranger = ({ text, isCode, resolution }: Mention): boolean =>
    isCode && !resolution && clientOf(text) === undefined && !style.hasOwnPrefix(text) && !style.isRelated(text);
  return known === 0 && run.some(isStranger) ? 'others' : undefined;
}

function readingOf(
  spot: Spot,
  mention: Mention,
  isAmongNames: boolean,
  { style }: ReadContext,
): Pick<NameClaim, 'role' | 'form'> | undefined {
  const { text, resolution } = mention;
  if (resolution) {
    if (resolution.spelling === 'shorthand' && resolution.subject.kind !== 'pipeline') return undefined;
    // An everyday word in a sentence is seldom the tool of that name.
    const isName = isCompound(text) || isAmongNames || isCalledATool(spot, mention);
    return isName ? { role: 'mention', form: 'shaped' } : undefined;
  }
  if (isCalledAPrompt(spot, mention)) return { role: 'prompt', form: 'look-alike' };
  const form = formOf(spot, mention, isAmongNames, style);
  return form && !isFragment(spot, mention) ? { role: 'mention', form } : undefined;
}

/** The site links `:pack[name]` to the pack's page, so only the exact name will do. */
function* readDirectives({ passage }: Spot, { names }: ReadContext): Iterable<NameClaim> {
  for (const { 0: whole, 1: name, index } of passage.text.matchAll(DIRECTIVE)) {
    if (passage.markAt(index, 'code')) continue;
    const found = names.resolve(name!);
    const token = passage.token(index + whole.indexOf('[') + 1, index + whole.length - 1);
    yield {
      kind: 'name',
      token,
      resolution: found?.spelling === 'exact' ? found : undefined,
      role: 'mention',
      form: 'called',
    };
  }
}

/** `kiln_start/stop` names two tools. */
function* readSlashedEndings({ passage, mentions }: Spot, { names }: ReadContext): Iterable<NameClaim> {
  for (const { text, end, resolution } of mentions) {
    if (!resolution || passage.text[end] !== '/') continue;
    const stem = /^.+[._-]/.exec(text)?.[0] ?? '';
    const endings = /^(?:\/\w+)*/.exec(passage.after(end, 100))![0];
    for (const { 0: ending, index } of endings.matchAll(/\w+/g)) {
      const sibling = names.resolve(stem + ending);
      const token = passage.token(end + index, end + index + ending.length);
      if (stem && sibling?.spelling === 'exact')
        yield { kind: 'name', token, resolution: sibling, role: 'mention', form: 'shaped' };
    }
  }
}

/** A page's title and description are prose too. A true name there documents nothing, so only false ones count. */
function frontMatterSpots({ frontMatter, present }: Page, { names }: ReadContext): Spot[] {
  const lines = present.length > 0 ? (frontMatter?.lines ?? []) : [];
  return lines
    .filter(({ text }) => /^(?:title|description):/.test(text))
    .map((passage) => ({
      block: paragraphOf(passage),
      passage,
      mentions: mentionsIn(passage, names).filter(({ resolution }) => !resolution),
    }));
}

function readRun(spot: Spot, run: Mention[], context: ReadContext, claims: NameClaim[]): void {
  const { passage } = spot;
  const company = companyOf(spot, run, context);
  for (const mention of run) {
    const reading = readingOf(spot, mention, company === 'names', context);
    if (!reading) continue;
    const { start, end, resolution } = mention;
    const mayBePipeline =
      !resolution && /\bpipelines?\b/i.test(`${passage.before(start, 30)} ${passage.after(end, 30)}`);
    claims.push({
      kind: 'name',
      token: passage.token(start, end),
      resolution,
      ...reading,
      mayBePipeline,
      isAmongStrangers: company === 'others',
    });
  }
}

/** Names in running text: every true one, and each false one that is written as they are. */
export function readProseNames(page: Page, context: ReadContext): NameClaim[] {
  const claims: NameClaim[] = [];
  for (const spot of frontMatterSpots(page, context).concat(page.spots)) {
    const { block, passage, mentions } = spot;
    if (block.type !== 'code' && passage.text.includes(':pack['))
      for (const claim of readDirectives(spot, context)) claims.push(claim);
    const mayBeName = ({ text, isCode, resolution }: Mention): unknown =>
      resolution ?? (isCode || context.style.mayBeName(text));
    if (!mentions.some(mayBeName)) continue;
    if (mentions.some(({ end, resolution }) => resolution && passage.text[end] === '/'))
      for (const claim of readSlashedEndings(spot, context)) claims.push(claim);
    runsOf(spot).forEach((run) => readRun(spot, run, context, claims));
  }
  return claims;
}
